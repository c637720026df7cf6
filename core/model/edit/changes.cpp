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

std::string describe_one(const Change& change, const Kinds& kinds) {
  std::string label = label_of(change.after ? change.after : change.before);
  if (verb_of(change) != ChangeVerb::changed) return label;
  const RecordKind& kind = kinds.of(change.key());
  const std::vector<std::string_view> fields = kind.fields().names(
      kind.fields().differences(kind.unpack(change.before).get(), kind.unpack(change.after).get()));
  return fmt::format("{} ({})", label, fmt::join(fields, ", "));
}

// What the keys of one kind of record all start with.
std::string_view prefix_of(std::string_view key) {
  return key.substr(0, key.front() == kRuntimeTag ? key.find(':') : 1);
}

// Up to two are named, and more are counted.
struct Group {
  std::size_t count = 0;
  std::array<const Change*, 2> first{};

  std::string describe(const Kinds& kinds) const {
    if (count == 1) return describe_one(*first[0], kinds);
    if (count == 2)
      return describe_one(*first[0], kinds) + " and " + describe_one(*first[1], kinds);
    return counted(count, noun_in(first[0]->key()));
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

std::string summarise(const ChangeSet& changes, const Kinds& kinds,
                      const std::vector<Rename>& renames) {
  std::vector<std::string> phrases;
  std::array<std::string, 2> renamed_keys;
  if (renames.size() == 1) {
    const Rename& rename = renames.front();
    renamed_keys = {rename.domain + rename.from, rename.domain + rename.to};
    phrases.push_back(
        fmt::format("renamed {} to {}", label_of(renamed_keys[0]), quote(id_in(renamed_keys[1]))));
  }
  std::map<std::pair<ChangeVerb, std::string_view>, Group> groups;
  for (const Change& change : changes) {
    if (!is_content(change.key()) || change.key() == renamed_keys[0] ||
        change.key() == renamed_keys[1])
      continue;
    Group& group = groups[{verb_of(change), prefix_of(change.key())}];
    if (group.count < group.first.size()) group.first.at(group.count) = &change;
    ++group.count;
  }
  phrases.reserve(phrases.size() + groups.size());
  for (const auto& [what, group] : groups) {
    phrases.push_back(fmt::format("{} {}", name_of(what.first), group.describe(kinds)));
  }
  return fmt::format("{}", fmt::join(phrases, "; "));
}

}  // namespace satchel
