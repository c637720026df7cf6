#include "formats/levels/level_fields.h"

#include <algorithm>

#include "base/text/text.h"
#include "formats/names.h"
#include "formats/tables/columns/cell_numbers.h"

namespace satchel::formats {
namespace {

// The search is breadth first, so that the nearest field wins.
const LevelField* find_nearest(const LevelFields& fields, std::string_view squashed_name) {
  std::vector<const LevelFields*> lists{&fields};
  for (std::size_t next = 0; next < lists.size(); ++next) {
    for (const LevelField& field : *lists[next]) {
      if (field.name.empty()) continue;
      if (squash(field.name) == squashed_name) return &field;
      if (!field.members.empty()) lists.push_back(&field.members);
    }
  }
  return nullptr;
}

}  // namespace

std::optional<std::string> FieldReader::take_first(const LevelField* field) {
  if (field == nullptr || field->values.empty()) return std::nullopt;
  values_read_.try_emplace(field, 1);
  return field->values.front();
}

std::span<const std::string> FieldReader::take_all(const LevelField* field) {
  if (field == nullptr) return {};
  values_read_[field] = field->values.size();
  return field->values;
}

std::optional<bool> FieldReader::take_boolean(const LevelField* field) {
  if (field == nullptr || field->values.empty()) return std::nullopt;
  const std::optional<bool> value = read_boolean(field->values.front());
  if (value) take_first(field);
  return value;
}

std::optional<bool> FieldReader::take_solidity() {
  const std::optional<bool> is_solid = take_boolean(find_field(
      fields_, "solid issolid collides collide collision collidable blocked blocking impassable"));
  if (is_solid) return is_solid;
  const std::optional<bool> is_open = take_boolean(find_field(fields_, "walkable passable"));
  return is_open ? std::optional(!*is_open) : std::nullopt;
}

std::vector<UnreadField> FieldReader::unread() const {
  std::vector<UnreadField> all;
  add_unread(fields_, "", all);
  return all;
}

void FieldReader::add_unread(const LevelFields& fields, const std::string& owner,
                             std::vector<UnreadField>& all) const {
  for (const LevelField& field : fields) {
    const std::string path = owner + (owner.empty() || field.name.empty() ? "" : ".") + field.name;
    const auto read = values_read_.find(&field);
    const auto rest =
        std::span(field.values).subspan(read == values_read_.end() ? 0 : read->second);
    if (!rest.empty() || !field.unreadable.empty()) all.push_back({path, &field, rest});
    add_unread(field.members, path, all);
  }
}

const LevelField* find_field(const LevelFields& fields, std::span<const std::string> names) {
  for (const std::string& name : names) {
    if (const LevelField* field = find_nearest(fields, squash(name))) return field;
  }
  return nullptr;
}

const LevelField* find_field(const LevelFields& fields, std::string_view names) {
  if (fields.empty()) return nullptr;
  for (const std::string_view name : split(names, " ")) {
    if (const LevelField* field = find_nearest(fields, name)) return field;
  }
  return nullptr;
}

const LevelField* find_own_field(const LevelFields& fields, std::string_view names) {
  for (const std::string_view name : split(names, " ")) {
    const auto found =
        std::ranges::find(fields, name, [](const LevelField& field) { return squash(field.name); });
    if (found != fields.end()) return &*found;
  }
  return nullptr;
}

const LevelFields* siblings_of(const LevelFields& fields, const LevelField* field) {
  for (const LevelField& candidate : fields) {
    if (&candidate == field) return &fields;
    if (const LevelFields* deeper = siblings_of(candidate.members, field)) return deeper;
  }
  return nullptr;
}

}  // namespace satchel::formats
