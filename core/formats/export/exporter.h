#pragma once

#include "formats/mapping.h"
#include "model/project/project.h"

// The item table, in the forms that engines and designers load. The same content always gives the
// same bytes.
namespace satchel::formats {

enum class ExportFormat : std::uint8_t {
  json,
  csv,
  tsv,
  xlsx,
  lua,
  sqlite,
  unreal,
  cpp,
  csharp,
  gdscript
};

constexpr auto names_of(ExportFormat /*tag*/) {
  return std::to_array<std::string_view>(
      {"json", "csv", "tsv", "xlsx", "lua", "sqlite", "unreal", "cpp", "csharp", "gdscript"});
}

std::optional<ExportFormat> format_of(const fs::path& file);

struct ExportOptions {
  // Fields, or properties by their names. With no `fields`, all are wanted.
  std::vector<std::string> fields;
  std::vector<std::string> without;
  std::optional<TableRules> map;  // Gives a sheet its columns and headers.
};

// Throws `invalid` for what the format cannot hold.
std::string export_items(const Project& project, ExportFormat format, const ExportOptions& options);

}  // namespace satchel::formats
