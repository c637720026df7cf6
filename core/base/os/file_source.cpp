#include "base/os/file_source.h"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "base/text/text.h"

namespace satchel {
namespace {

class Disk final : public FileSource {
 public:
  std::string read(const fs::path& file) override { return read_file(file); }

  std::vector<Entry> list(const fs::path& folder) override {
    std::vector<Entry> entries;
    std::error_code not_there;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(folder.empty() ? "." : folder, not_there))
      entries.push_back({folder / entry.path().filename(), entry.is_directory(not_there)});
    std::ranges::sort(entries, {}, &Entry::path);
    return entries;
  }
};

// Brackets are common in the names of art files, so they stand for themselves. Excel keeps a file
// such as ~$items.xlsx beside each workbook that is open.
bool matches(const std::string& pattern, const std::string& name) {
  const std::string escaped = replace_all(replace_all(pattern, "\\", "\\\\"), "[", "\\[");
  return !name.starts_with("~$") && ::fnmatch(escaped.c_str(), name.c_str(), FNM_PERIOD) == 0;
}

void add_matches(FileSource& files, const fs::path& folder, std::span<const std::string> steps,
                 std::set<fs::path>& found) {
  const std::string& step = steps.front();
  const bool is_last = steps.size() == 1;
  if (!is_last && !is_glob(step)) return add_matches(files, folder / step, steps.subspan(1), found);
  const bool is_any_depth = step == "**";
  if (is_any_depth && !is_last) add_matches(files, folder, steps.subspan(1), found);
  for (const auto& [path, is_folder] : files.list(folder)) {
    if (!matches(step, path.filename().string())) continue;
    if (!is_folder && is_last) found.insert(path.lexically_normal());
    if (is_folder && is_any_depth && !fs::is_symlink(path)) add_matches(files, path, steps, found);
    if (is_folder && !is_any_depth && !is_last) add_matches(files, path, steps.subspan(1), found);
  }
}

}  // namespace

FileSource& disk() {
  static Disk only;
  return only;
}

bool is_glob(std::string_view pattern) {
  return pattern.find_first_of("*?") != std::string_view::npos;
}

std::vector<fs::path> glob(FileSource& files, const fs::path& folder, const std::string& pattern) {
  if (!is_glob(pattern)) return {(folder / pattern).lexically_normal()};
  const fs::path whole = pattern;
  const std::vector<std::string> steps(whole.begin(), whole.end());
  std::set<fs::path> found;
  add_matches(files, folder, steps, found);
  return {found.begin(), found.end()};
}

}  // namespace satchel
