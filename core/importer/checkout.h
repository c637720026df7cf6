#pragma once

#include "importer/input_files.h"
#include "importer/jobs.h"
#include "protocol/client.h"
#include "protocol/commands/files.h"

namespace satchel {

// A database, and the team's files that it is a working copy of. Those are a manifest with all that
// it names or, without one, a project file and whatever was imported beside it.
class Checkout {
 public:
  Checkout(Client& client, const fs::path& database);

  Client& client() const { return client_; }
  const KnownFiles& known() const { return known_; }
  std::int64_t revision() const { return revision_; }

  const fs::path& folder() const { return folder_; }
  std::string name_of(const fs::path& file) const { return source_name(file, folder_); }
  // The way to a named file from the current folder.
  fs::path path_of(std::string_view name) const;

  const std::optional<fs::path>& manifest() const { return manifest_; }
  bool manifest_names(const fs::path& file) const;
  // The export that holds the content which is made by hand.
  std::optional<fs::path> project_file() const;
  // Whether an export at this path is, or would become, the project file. Any other is a copy.
  bool would_follow(const fs::path& file) const;
  bool is_source(std::string_view name) const;

 private:
  const Mapping& mapping() const;

  Client& client_;
  fs::path folder_;
  bool has_usual_name_;
  KnownFiles known_;
  std::int64_t revision_ = 0;
  std::optional<fs::path> manifest_;
  mutable std::optional<Mapping> mapping_;
};

}  // namespace satchel
