#include "formats/json/json_path.h"

#include "base/text/text.h"

namespace satchel::formats {
namespace {

// Takes the first step off a path.
std::string_view next_step(std::string_view& path) {
  const bool bracketed = path.starts_with('[');
  const std::size_t end =
      std::min(bracketed ? path.find(']') : path.find_first_of("./["), path.size());
  const std::string_view step = bracketed ? path.substr(1, end - 1) : path.substr(0, end);
  path.remove_prefix(std::min(path.size(), end + (bracketed ? 1 : 0)));
  if (path.starts_with('.') || path.starts_with('/')) path.remove_prefix(1);
  return step;
}

void follow(const PathMatch& from, std::string_view path, std::vector<PathMatch>& found) {
  if (path.empty()) return found.push_back(from);
  const std::string_view step = next_step(path);
  if (step.empty() || step == "$") return follow(from, path, found);
  const std::size_t equals = step.find('=');
  std::size_t index = 0;
  for (const Value member : from.value) {
    const std::string key =
        from.value.is_list() ? std::to_string(index++) : std::string(member.key());
    if (step == "*") {
      follow({member, from.key.empty() ? key : from.key + '.' + key}, path, found);
    } else if (step == key ||
               (equals != std::string_view::npos &&
                member[trim(step.substr(0, equals))].text() == trim(step.substr(equals + 1)))) {
      follow({member, from.key}, path, found);
    }
  }
}

}  // namespace

std::vector<PathMatch> values_at(Value root, std::string_view path) {
  std::vector<PathMatch> found;
  follow({root}, path, found);
  return found;
}

}  // namespace satchel::formats
