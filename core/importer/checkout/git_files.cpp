#include "importer/checkout/git_files.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/os/system.h"
#include "base/text/text.h"

namespace satchel::importer {
namespace {

std::vector<std::string_view> entries_in(std::string_view listing) {
  std::vector<std::string_view> entries = split(listing, std::string_view("\0", 1));
  entries.pop_back();
  return entries;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

}  // namespace

GitFiles::GitFiles(const fs::path& folder, std::string revision)
    : revision_(std::move(revision)), root_(resolve(folder)) {
  try {
    root_ = resolve(trim(git({"rev-parse", "--show-toplevel"})));
    commit_ = trim(git({"rev-parse", "--verify", "--end-of-options", revision_ + "^{commit}"}));
  } catch (const Error& error) {
    throw Error(
        ErrorCode::not_found,
        fmt::format(
            "{} is neither a file nor a git revision; in a shallow clone, fetch it first ({})",
            quote(revision_), error.message));
  }
  // Each entry is "MODE TYPE OBJECT", a tab, and the path.
  const std::string tree = git({"ls-tree", "-r", "-z", commit_});
  for (const std::string_view entry : entries_in(tree)) {
    const std::size_t tab = entry.find('\t');
    const std::vector<std::string_view> words = split(entry.substr(0, tab), " ");
    fs::path path = root_ / entry.substr(tab + 1);
    if (words.at(1) == "commit") submodule_commits_[path] = words.at(2);
    files_.insert(std::move(path));
  }
  const std::string changed =
      git({"diff-index", "--name-only", "-z", "--ignore-submodules", commit_, "--"});
  for (const std::string_view name : entries_in(changed)) changed_.insert(root_ / name);
}

std::string GitFiles::git(const std::vector<std::string>& arguments) const {
  std::vector<std::string> words{"git", "-C", root_.string()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  Finished finished = run_program(words);
  if (finished.status != 0)
    throw Error(ErrorCode::unavailable, fmt::format("git says: {}", trim(finished.errors)));
  return std::move(finished.output);
}

FileSource* GitFiles::elsewhere(const fs::path& resolved) {
  if (!is_within(resolved, root_)) return &disk();
  for (const auto& [folder, commit] : submodule_commits_) {
    if (!is_within(resolved, folder)) continue;
    std::unique_ptr<GitFiles>& submodule = submodules_[folder];
    if (!submodule) submodule = std::make_unique<GitFiles>(folder, commit);
    return submodule.get();
  }
  return nullptr;
}

// Starting git for each of a thousand maps would take seconds, and most of them have not changed.
std::string GitFiles::read(const fs::path& file) {
  const fs::path resolved = resolve(file);
  if (FileSource* const other = elsewhere(resolved)) return other->read(file);
  if (!files_.contains(resolved))
    throw Error(ErrorCode::unavailable,
                fmt::format("cannot read {}: it is not in {}", file.string(), revision_));
  if (!changed_.contains(resolved) && fs::exists(resolved)) return read_file(file);
  // The filters are those of a checkout, such as Git LFS.
  return git({"cat-file", "--filters",
              fmt::format("{}:{}", commit_, resolved.lexically_relative(root_).generic_string())});
}

std::vector<FileSource::Entry> GitFiles::list(const fs::path& folder) {
  const fs::path resolved = resolve(folder / "any file").parent_path();
  if (FileSource* const other = elsewhere(resolved)) return other->list(folder);
  std::vector<Entry> entries;
  for (auto file = files_.upper_bound(resolved); file != files_.end() && is_within(*file, resolved);
       ++file) {
    const fs::path name = *file->lexically_relative(resolved).begin();
    if (entries.empty() || entries.back().path.filename() != name)
      entries.push_back({folder / name, resolved / name != *file || fs::is_directory(*file)});
  }
  return entries;
}

}  // namespace satchel::importer
