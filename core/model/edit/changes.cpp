#include "model/edit/changes.h"

#include <fmt/format.h>

#include <map>

#include "base/text/text.h"
#include "model/project/keys.h"
#include "model/project/labels.h"

namespace satchel {
namespace {

enum class ChangeVerb : std::uint8_t { added, changed, removed };

constexpr auto names_of(ChangeVerb /*tag*/) {
  return std::to_array<std::string_view>({"added", "changed", "removed"});
}

ChangeVerb verb_of(const Change& change) {
  if (!change.before) return ChangeVerb::added;
  return change.after ? ChangeVerb::changed : ChangeVerb::removed;
}

std::string describe_one(const Change& change) {
  std::string label = label_of(change.after ? change.after : change.before);
  if (verb_of(change) != ChangeVerb::changed) return label;
  const auto fields = with_unpacked(change.before, [&]<class T>(const T& before) {
    const T after = unpack<T>(change.after);
    return Fields<T>::get().names(Fields<T>::get().differences(&before, &after));
  });
  return fmt::format("{} ({})", label, fmt::join(fields, ", "));
}

// Up to two are named, and more are counted.
struct Group {
  std::size_t count = 0;
  std::array<const Change*, 2> first{};

  std::string describe() const {
    if (count == 1) return describe_one(*first[0]);
    if (count == 2) return describe_one(*first[0]) + " and " + describe_one(*first[1]);
    return counted(count, domain_of(first[0]->key()).noun);
  }
};

}  // namespace

std::vector<Rename> reversed(std::vector<Rename> renames) {
  std::ranges::reverse(renames);
  for (Rename& rename : renames) std::swap(rename.from, rename.to);
  return renames;
}

ChangeSet reversed(ChangeSet changes) {
  for (Change& change : changes) std::swap(change.before, change.after);
  return changes;
}

std::string summarise(const ChangeSet& changes, const std::vector<Rename>& renames) {
  std::vector<std::string> phrases;
  std::array<std::string, 2> renamed_keys;
  if (renames.size() == 1) {
    const Rename& rename = renames.front();
    renamed_keys = {rename.domain + rename.from, rename.domain + rename.to};
    phrases.push_back(fmt::format("renamed {} to {}", label_of(renamed_keys[0]), quote(rename.to)));
  }
  std::map<std::pair<ChangeVerb, char>, Group> groups;
  for (const Change& change : changes) {
    if (!is_content(change.key()) || change.key() == renamed_keys[0] ||
        change.key() == renamed_keys[1])
      continue;
    Group& group = groups[{verb_of(change), change.key().front()}];
    if (group.count < group.first.size()) group.first.at(group.count) = &change;
    ++group.count;
  }
  phrases.reserve(phrases.size() + groups.size());
  for (const auto& [what, group] : groups) {
    phrases.push_back(fmt::format("{} {}", name_of(what.first), group.describe()));
  }
  return fmt::format("{}", fmt::join(phrases, "; "));
}

}  // namespace satchel
