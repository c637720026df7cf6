#pragma once

#include "importer/checkout/checkout.h"

// Compares a database with its files, by their content.
namespace satchel::importer {

enum class Standing : std::uint8_t { same, database_ahead, file_ahead, diverged, missing };
constexpr auto names_of(Standing /*tag*/) {
  return std::to_array<std::string_view>(
      {"same", "database_ahead", "file_ahead", "diverged", "missing"});
}

struct FileStatus {
  std::string file;
  bool is_project = false;
  Standing standing{};
  std::string difference;

  // Whether the file has changes that the database has not taken.
  bool is_ahead() const {
    return standing == Standing::file_ahead || standing == Standing::diverged;
  }

  static void describe(Fields<FileStatus>& fields);
};

struct Comparison {
  Standing standing{};
  std::vector<FileStatus> files;
};

// Reads and builds every file.
Comparison compare_with_files(const Checkout& checkout);

// These two give the files that are ahead. They build only what has changed since it was taken, so
// they are quick as a rule. The first looks at the manifest, or else at the project file.
std::optional<FileStatus> base_ahead(const Checkout& checkout, Evidence evidence);
std::vector<FileStatus> sources_ahead(const Checkout& checkout);

// How a manifest or an export stands to the database, whether or not it has changed.
FileStatus status_of_whole(const Checkout& checkout, const fs::path& file);

}  // namespace satchel::importer
