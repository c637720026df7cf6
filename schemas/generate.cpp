// Writes the files that are made from the field tables, or with --check lists those that are stale.
#include <fmt/format.h>

#include <span>

#include "base/error.h"
#include "base/os/files.h"
#include "schemas/generated.h"

namespace satchel {
namespace {

// The committed layout is the record of what users may have stored, so it is never rewritten to
// say less.
bool only_grows(const fs::path& committed, std::string_view layout) {
  const std::vector<std::string> lost = layout_lines_lost(read_file(committed), layout);
  for (const std::string& line : lost) fmt::print("the stored layout no longer has: {}\n", line);
  if (!lost.empty())
    fmt::print("add fields and choices at the end, and leave defaults as they are\n");
  return lost.empty();
}

int generate(const fs::path& root, bool only_check) {
  GeneratedFiles files = schema_files();
  files.merge(reference_pages());
  files.merge(lua_definitions());
  const std::string layout = stored_layout();
  files.emplace(kLayoutFile, layout);
  if (!only_grows(root / kLayoutFile, layout)) return 1;
  fs::create_directories(root / "schemas/commands");

  int stale = 0;
  const auto is_stale = [&](const fs::path& path) {
    if (only_check) fmt::print("{} is stale; ./run generate\n", path.string());
    stale += only_check ? 1 : 0;
    return !only_check;
  };
  for (const auto& [name, text] : files) {
    const bool current = fs::exists(root / name) && read_file(root / name) == text;
    if (!current && is_stale(name)) replace_file(root / name, text);
  }
  for (const fs::path& path : fs::directory_iterator(root / "schemas/commands")) {
    if (!files.contains("schemas/commands/" + path.filename().string()) && is_stale(path))
      fs::remove(path);
  }
  return stale == 0 ? 0 : 1;
}

}  // namespace
}  // namespace satchel

int main(int argc, char** argv) {
  const std::span<char*> words(argv, argc);
  try {
    if (words.size() == 2 || words.size() == 3)
      return satchel::generate(words[1], words.size() == 3);
    static_cast<void>(std::fputs("Usage: satchel_generate REPOSITORY [--check]\n", stderr));
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
  }
  return 2;
}
