#pragma once

#include "importer/reading/input_files.h"
#include "importer/reading/jobs.h"
#include "protocol/commands/edit/files.h"
#include "protocol/dispatch/client.h"

namespace satchel::importer {

// A database, and the team's files that it is a working copy of. Those are a manifest with all that
// it names or, without one, a project file and whatever was imported beside it.
class Checkout {
 public:
  Checkout(protocol::Client& client, const fs::path& database);

  protocol::Client& client() const { return client_; }
  const protocol::KnownFiles& known() const { return known_; }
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

  protocol::Client& client_;
  fs::path folder_;
  bool has_usual_name_;
  protocol::KnownFiles known_;
  std::int64_t revision_ = 0;
  std::optional<fs::path> manifest_;
  mutable std::optional<Mapping> mapping_;
};

}  // namespace satchel::importer
