#include "cli/output/annotations.h"

#include <fmt/format.h>

#include "base/os/environment.h"
#include "base/text/text.h"
#include "formats/registry.h"

namespace satchel::cli {
namespace {

std::string escaped(std::string_view text) { return replace_all(printable(text), "%", "%25"); }

std::string escaped_property(std::string_view text) {
  return replace_all(replace_all(escaped(text), ":", "%3A"), ",", "%2C");
}

// A CI runner without git leaves no .git folder, so its workspace is taken as the root.
std::optional<fs::path> repository_of(const fs::path& file) {
  std::error_code unreadable;
  for (fs::path folder = file.parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (fs::exists(folder / ".git", unreadable)) return folder;
  }
  const std::string workspace = environment_variable("GITHUB_WORKSPACE").value_or("");
  if (workspace.empty()) return std::nullopt;
  return resolve(workspace);
}

// A pipe, or a file that is in no repository, keeps the name that it was given.
std::string path_in_repository(const std::string& name) {
  std::error_code unreadable;
  if (!fs::is_regular_file(name, unreadable)) return name;
  const fs::path file = resolve(name);
  const std::optional<fs::path> root = repository_of(file);
  if (!root) return name;
  const std::string path = file.lexically_relative(*root).generic_string();
  return path.starts_with("../") ? name : path;
}

// Nothing for a pipe, which cannot be read again, or for a file that GitHub would not show as text.
std::vector<std::int64_t> lines_of_rows_in(const fs::path& file) {
  std::error_code unreadable;
  if (!fs::is_regular_file(file, unreadable)) return {};
  try {
    const std::string text(without_byte_order_mark(read_file(file)));
    if (text.find('\0') != std::string::npos) return {};
    return formats::lines_of_rows(file, text);
  } catch (const Error&) {
    return {};  // The problem itself must still be printed.
  }
}

}  // namespace

std::string Annotator::command_for(std::string_view level, const Problem& problem) {
  std::vector<std::string> properties;
  if (!problem.file.empty())
    properties.push_back("file=" + escaped_property(path_in_repository(problem.file)));
  if (const std::int64_t line = line_of(problem); line != 0)
    properties.push_back(fmt::format("line={}", line));
  if (!problem.column.empty()) properties.push_back("title=" + escaped_property(problem.column));
  return fmt::format("::{}{}{}::{}", level, properties.empty() ? "" : " ",
                     fmt::join(properties, ","), escaped(problem.message));
}

// A row starts further down than its number if a cell above it has a line break.
std::int64_t Annotator::line_of(const Problem& problem) {
  if (problem.line != 0) return problem.line;
  if (problem.row <= 0 || !problem.cell.empty()) return problem.row;
  const auto [entry, is_new] = lines_of_rows_.try_emplace(problem.file);
  std::vector<std::int64_t>& lines = entry->second;
  if (is_new) lines = lines_of_rows_in(problem.file);
  return problem.row <= std::ssize(lines) ? lines[problem.row - 1] : problem.row;
}

}  // namespace satchel::cli
