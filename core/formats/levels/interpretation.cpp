#include "formats/levels/interpretation.h"

#include "base/text/number.h"
#include "formats/levels/conventions.h"
#include "formats/names.h"
#include "formats/tables/columns/cell_numbers.h"

namespace satchel::formats {
namespace {

const EntityRule& or_conventions(const EntityRule* rule) {
  static const EntityRule by_convention;
  return rule != nullptr ? *rule : by_convention;
}

const EntityRule* rule_of(const Description& subject, const LevelRules& rules) {
  const EntityRule* by_type = rules.rule_for(subject.type);
  return by_type != nullptr ? by_type : rules.rule_for(subject.layer);
}

// The field that a rule names or, if it names none, the first usual one.
const LevelField* choose(const LevelFields& fields, const Words& given, std::string_view usual) {
  return given.empty() ? find_field(fields, usual) : find_field(fields, given);
}

bool has_value(const LevelField* field) { return field != nullptr && !field->values.empty(); }

}  // namespace

Interpretation::Interpretation(const Description& subject, const EntityRule* rule)
    : subject_(subject), rule_(or_conventions(rule)), reader_(subject.fields) {
  // LDtk has no names for entities, so its reader takes them from this field.
  const LevelField* name = find_field(subject.fields, "name");
  if (has_value(name) && name->values.front() == subject.name) reader_.take_first(name);
}

Interpretation::Interpretation(const Description& subject, const LevelRules& rules)
    : Interpretation(subject, rule_of(subject, rules)) {}

std::string Interpretation::label() const {
  if (!subject_.type.empty()) return subject_.type;
  return subject_.layer.empty() ? "object" : subject_.layer;
}

std::optional<Role> Interpretation::role() const {
  if (rule_.as) return rule_.as;
  std::optional<Role> named = role_named(subject_.type);
  if (!named && subject_.type.empty()) named = role_named(subject_.layer);
  if (!named && subject_.type.empty()) named = role_named(subject_.name);
  if (named == Role::door) {
    // A door's `level` or `target` may be a number that has nothing to do with scenes.
    const LevelField* destination = destination_field();
    if (has_value(destination) && !parse_integer(destination->values.front())) return Role::exit;
  }
  return !named && has_item_field() ? Role::pickup : named;
}

const LevelField* Interpretation::item_field(Role role) const {
  if (role == Role::pickup) return choose(subject_.fields, rule_.item, kItemFields);
  if (role == Role::container) return choose(subject_.fields, rule_.item, kContentFields);
  if (role == Role::door) return choose(subject_.fields, rule_.key, kKeyFields);
  return nullptr;
}

bool Interpretation::has_item_field() const {
  return has_value(choose(subject_.fields, rule_.item, "item itemid"));
}

const LevelField* Interpretation::destination_field() const {
  return choose(subject_.fields, rule_.to, kDestinationFields);
}

// A count inside a class-typed field applies only to an item that is named in the same class.
const LevelField* Interpretation::count_field_for(const LevelField* item) const {
  const LevelField* count = choose(subject_.fields, rule_.count, kCountFields);
  if (count == nullptr) return nullptr;
  const LevelFields* siblings = siblings_of(subject_.fields, count);
  if (siblings == &subject_.fields) return count;
  const LevelField* own_item = choose(*siblings, rule_.item, "item itemid");
  if (own_item == nullptr || own_item == item) return count;
  return item == nullptr ? nullptr
                         : find_own_field(*siblings_of(subject_.fields, item), kCountFields);
}

Interpretation::Stack Interpretation::take_pickup() {
  const LevelField* item = item_field(Role::pickup);
  // The field may be a class, such as {id, count}, in place of the item itself.
  if (item != nullptr && !item->members.empty()) item = find_field(item->members, kStackFields);
  const bool type_is_no_item = subject_.type.empty() || role_named(subject_.type);
  return {reader_.take_first(item).value_or(type_is_no_item ? subject_.name : subject_.type),
          reader_.take_first(count_field_for(item))};
}

std::vector<Interpretation::Stack> Interpretation::take_contents() {
  std::vector<Stack> stacks;
  if (const LevelField* contents = item_field(Role::container))
    add_stacks(*contents, count_field_for(contents), stacks);
  return stacks;
}

// The field is a name or a list of names, or a class with an item and a count, or a list of those.
void Interpretation::add_stacks(const LevelField& field, const LevelField* count,
                                std::vector<Stack>& stacks) {
  for (const std::string& items : reader_.take_all(&field))
    stacks.push_back({items, reader_.take_first(count)});
  const LevelField* item = find_own_field(field.members, kStackFields);
  if (item == nullptr) {
    for (const LevelField& member : field.members) {
      if (!member.members.empty()) add_stacks(member, count, stacks);
    }
    return;
  }
  const LevelField* own_count = choose(field.members, rule_.count, kCountFields);
  add_stacks(*item, own_count != nullptr ? own_count : count, stacks);
}

std::optional<std::string> Interpretation::take_key(const ItemNames& items) {
  std::optional<std::string> key;
  const LevelField* named = item_field(Role::door);
  const LevelField* locked = find_field(subject_.fields, "locked");
  if (has_value(named) &&
      (items.find(named->values.front()) || !read_boolean(named->values.front()))) {
    key = reader_.take_first(named);
  } else if (has_value(locked) && read_boolean(locked->values.front()) == true) {
    key = rule_.locked_with;
  }
  if (!key) return std::nullopt;
  // Once the key is known, a field such as `locked: true` adds nothing, so it is marked as read.
  for (const UnreadField& rest : reader_.unread()) {
    const bool says_yes = rest.values.size() == 1 && read_boolean(rest.values.front()) == true;
    if (says_yes && sounds_like_a_lock(rest.field->name)) reader_.take_all(rest.field);
  }
  return key;
}

bool Interpretation::take_consumes_key() {
  return reader_.take_boolean(find_field(subject_.fields, kConsumeFields)).value_or(false);
}

std::optional<std::string> Interpretation::take_destination() {
  const LevelField* field = destination_field();
  if (has_value(field) && field->values.front().starts_with(LevelField::kReference))
    return field->values.front();
  return reader_.take_first(field);
}

}  // namespace satchel::formats
