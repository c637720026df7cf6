#include "formats/levels/level_account.h"

#include <fmt/format.h>

#include "base/text/number.h"
#include "base/text/text.h"
#include "formats/levels/conventions.h"
#include "formats/names.h"
#include "formats/tables/columns/cell_numbers.h"
#include "model/records/domains.h"

namespace satchel::formats {
namespace {

// A field that is false, 0 or "none" is switched off, so it cannot affect play.
bool is_on(const UnreadField& unread) {
  return !unread.field->unreadable.empty() ||
         std::ranges::any_of(unread.values, [](const std::string& value) {
           return read_boolean(value).value_or(true) && !is_among(value, "none null");
         });
}

// Whether the field says that its owner is locked, although no key was found. In play the owner
// would then open freely.
bool is_lock_of(const FieldOwner& owner, const UnreadField& unread) {
  const bool can_be_locked =
      owner.role == Role::door || owner.role == Role::container || owner.role == Role::exit;
  return can_be_locked && !owner.has_key && sounds_like_a_lock(unread.field->name);
}

// Whether a listed name applies to this field. It applies to a field or a member with that name,
// and to all the members of such a field.
bool is_covered(const UnreadField& unread, const Words& names) {
  const std::string path = squash(unread.path);
  const std::string own = squash(unread.field->name);
  return std::ranges::any_of(names, [&](const std::string& given) {
    const std::string name = squash(given);
    if (given.ends_with('*')) return path.starts_with(name) || own.starts_with(name);
    return path == name || own == name || path.starts_with(name + '.');
  });
}

}  // namespace

std::vector<UnreadField> FieldSorter::doubts_among(const std::vector<UnreadField>& unread,
                                                   const FieldOwner& owner) {
  std::vector<UnreadField> doubts;
  for (const UnreadField& field : unread) {
    const std::string name = fmt::format("{}.{}", owner.label, field.path);
    if (is_covered(field, rules_.ignore) ||
        (owner.rule != nullptr && is_covered(field, owner.rule->ignore))) {
      account_.ignored[name] += owner.count;
    } else if (may_bear_on_play(field, owner)) {
      doubts.push_back(field);
      if (!field.field->unreadable.empty())
        account_.guesses.insert(
            fmt::format("{} is not read: it {}", name, field.field->unreadable));
    } else {
      account_.unused[name] += owner.count;
    }
  }
  return doubts;
}

bool FieldSorter::may_bear_on_play(const UnreadField& unread, const FieldOwner& owner) const {
  if (!is_on(unread)) return false;
  // If a mapping's rule gives the entity its role, that rule is trusted about its lock.
  if (is_lock_of(owner, unread)) return owner.rule == nullptr || !owner.rule->as;
  if (sounds_decorative(unread.path)) return false;
  return sounds_like_play(unread.path, owner.role) ||
         std::ranges::any_of(unread.values, [&](const std::string& value) {
           return value.starts_with(LevelField::kReference) || names_an_item(value) ||
                  is_among(value, "lock locked");
         });
}

// Numbers are not counted, because in a game with numeric ids almost any number would match an
// item.
bool FieldSorter::names_an_item(const std::string& value) const {
  return !parse_double(value) && (rules_.items.contains(value) || items_.find(value));
}

std::string describe_doubts(const FieldOwner& owner, std::span<const UnreadField> doubts) {
  std::set<std::string_view> paths;
  for (const UnreadField& doubt : doubts) {
    if (is_lock_of(owner, doubt)) return "locked " + owner.label;
    if (doubt.field == owner.destination && doubt.field->values.size() == 1)
      return "exit to an object";
    paths.insert(doubt.path);
  }
  return fmt::format("{} with {}", owner.label, fmt::join(paths, ", "));
}

std::string doubt_name(std::string_view doubt) {
  constexpr std::size_t kRoomForEllipsis = 3;
  const std::string name = shortened(printable(trim(doubt)), kMaxNameLength - kRoomForEllipsis);
  return name.empty() ? "object" : name;
}

}  // namespace satchel::formats
