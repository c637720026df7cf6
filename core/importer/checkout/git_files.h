#pragma once

#include <map>
#include <set>

#include "base/os/file_source.h"

namespace satchel::importer {

// The files of a git repository as they were at one commit, under the paths that they have in the
// working tree. Nothing is checked out, so a repository's size does not matter.
class GitFiles final : public FileSource {
 public:
  // `folder` is anywhere in the repository. Throws `not_found` if git knows no such revision.
  GitFiles(const fs::path& folder, std::string revision);

  std::string read(const fs::path& file) override;
  std::vector<Entry> list(const fs::path& folder) override;
  bool has(const fs::path& file) const { return files_.contains(resolve(file)); }

 private:
  std::string git(const std::vector<std::string>& arguments) const;
  // Where a path is to be looked for instead: in a submodule, or outside the repository.
  FileSource* elsewhere(const fs::path& resolved);

  std::string revision_;
  fs::path root_;
  std::string commit_;
  std::set<fs::path> files_;
  std::set<fs::path> changed_;  // Those that are otherwise in the working tree.
  std::map<fs::path, std::string> submodule_commits_;
  std::map<fs::path, std::unique_ptr<GitFiles>> submodules_;
};

}  // namespace satchel::importer
