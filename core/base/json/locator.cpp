#include "base/json/locator.h"

#include <algorithm>

#include "base/text/number.h"
#include "base/text/text.h"

namespace satchel {

Locator::Locator(const Document& document, std::string file)
    : file_(repair_utf8(std::move(file))), line_starts_{0} {
  const std::string_view source = document.source();
  for (auto at = source.find('\n'); at != std::string_view::npos; at = source.find('\n', at + 1)) {
    line_starts_.push_back(at + 1);
  }
}

std::int64_t Locator::line_of(Value value) const {
  return std::ranges::upper_bound(line_starts_, value.offset()) - line_starts_.begin();
}

Error Locator::place(const Error& error, Value root) {
  if (error.problems.empty()) return error;
  Problems problems = error.problems;
  for (Problem& problem : problems) {
    problem.file = file_;
    problem.line = line_of(nearest(root, problem.path));
    if (problem.clashes_with.empty()) continue;
    problem.message +=
        "; the first is on line " + std::to_string(line_of(nearest(root, problem.clashes_with)));
  }
  std::ranges::stable_sort(problems, {}, &Problem::line);
  return {error.code, std::move(problems)};
}

// A pointer may name a key that is missing, so stop at the last value that exists.
Value Locator::nearest(Value root, std::string_view pointer) {
  Value found = root;
  for (const std::string& key : split_pointer(pointer)) {
    Value next = found[key];
    if (const auto index = parse_integer(key); index && found.is_list()) {
      std::vector<Value>& elements = elements_by_offset_[found.offset()];
      if (elements.empty()) {
        for (const Value element : found) elements.push_back(element);
      }
      if (static_cast<std::size_t>(*index) < elements.size()) next = elements[*index];
    }
    if (!next.exists()) break;
    found = next;
  }
  return found;
}

void refuse_conflict_markers(std::string_view text) {
  constexpr std::string_view kMarker = "<<<<<<< ";
  Problems conflicts;
  std::int64_t line = 1;
  std::size_t counted_to = 0;
  for (std::size_t at = text.find(kMarker); at != std::string_view::npos;
       at = text.find(kMarker, at + 1)) {
    if (at > 0 && text[at - 1] != '\n') continue;
    line += std::ranges::count(text.substr(counted_to, at - counted_to), '\n');
    counted_to = at;
    conflicts.push_back(
        {.message = "this is a git conflict marker; finish the merge", .line = line});
  }
  throw_if_any(conflicts);
}

Error in_file(const Error& error, const std::string& file) {
  Problems problems = error.problems;
  if (problems.empty()) problems.push_back({.message = error.message});
  for (Problem& problem : problems) {
    if (problem.file.empty()) problem.file = repair_utf8(file);
  }
  return {error.code, std::move(problems)};
}

}  // namespace satchel
