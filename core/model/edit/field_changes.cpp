#include "model/edit/field_changes.h"

#include "base/json/json.h"

namespace satchel {
namespace {

void compare(const std::string& field, Value before, Value after, std::vector<FieldChange>& found) {
  const auto has_members = [](Value value) { return value.is_map() || value.is_null(); };
  if (!has_members(before) || !has_members(after) || before.size() + after.size() == 0) {
    FieldChange change{field, {to_json(before)}, {to_json(after)}};
    if (change.before != change.after) found.push_back(std::move(change));
    return;
  }
  const std::string prefix = field + '.';
  for (const Value old : before)
    compare(prefix + std::string(old.key()), old, after[old.key()], found);
  for (const Value added : after) {
    if (!before[added.key()].exists()) compare(prefix + std::string(added.key()), {}, added, found);
  }
}

Document field_of(const void* record, const Field& field) {
  std::string text;
  JsonWriter json(text);
  field.type->write(field.in(record), {json});
  return parse_json(std::move(text));
}

std::vector<FieldChange> compare(const FieldTable& table, const void* before, const void* after) {
  std::vector<FieldChange> found;
  for (const Field& field : table.all()) {
    if (field.type->equal(field.in(before), field.in(after))) continue;
    compare(std::string(field.name), field_of(before, field).root(), field_of(after, field).root(),
            found);
  }
  return found;
}

// Whether two dotted names are the same field, or one is a part of the other.
bool overlap(std::string_view one, std::string_view other) {
  const std::size_t common = std::min(one.size(), other.size());
  const std::string_view rest = (one.size() > common ? one : other).substr(common);
  return one.substr(0, common) == other.substr(0, common) &&
         (rest.empty() || rest.starts_with('.'));
}

}  // namespace

void FieldChange::describe(Fields<FieldChange>& fields) {
  fields.add("field", &FieldChange::field, "Dotted, as in properties.weight");
  fields.add("before", &FieldChange::before, "Null if it had none");
  fields.add("after", &FieldChange::after, "Null if it has none");
}

std::vector<FieldChange> field_changes(const Change& change, const Kinds& kinds) {
  const RecordKind& kind = kinds.of(change.key());
  const auto side = [&](const Record& record) {
    return record ? kind.unpack(record) : kind.create();
  };
  return compare(kind.fields(), side(change.before).get(), side(change.after).get());
}

std::vector<FieldChange> overwritten_fields(const Change& earlier, const Change& later,
                                            const Kinds& kinds) {
  const std::vector<FieldChange> edited = field_changes(earlier, kinds);
  std::vector<FieldChange> lost = field_changes(later, kinds);
  std::erase_if(lost, [&](const FieldChange& field) {
    return std::ranges::none_of(
        edited, [&](const FieldChange& edit) { return overlap(edit.field, field.field); });
  });
  return lost;
}

}  // namespace satchel
