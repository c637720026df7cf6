#include "formats/levels/level_converter.h"

#include <fmt/format.h>

#include "base/hash.h"
#include "base/text/text.h"
#include "formats/levels/conventions.h"
#include "formats/names.h"

// The part of LevelConverter that places entities. level_converter_tiles.cpp has the rest.
namespace satchel::formats {
namespace {

// Makes an object's id by hashing, so that it is the same in every checkout. It is large enough not
// to clash with the ids that are counted up from 1.
std::int64_t derived_id(const Level& level, std::string_view editors_id) {
  const std::uint64_t hash = Digest::of(fmt::format("{}\n{}", level.name, editors_id)).low;
  return kFirstLevelObjectId + static_cast<std::int64_t>(hash % kFirstLevelObjectId);
}

bool is_solid(const Entity& entity, std::optional<Role> role, std::optional<bool> says_solid) {
  if (role == Role::wall) return true;
  // A door is solid until it opens, and a spawn point's fields are about the player.
  if (role == Role::door || role == Role::spawn) return false;
  return says_solid.value_or(role == Role::container && entity.has_tile_shapes);
}

std::string describe_repeats(const Map<std::int64_t>& uses_of_id) {
  constexpr std::size_t kLongestList = 80;
  std::vector<std::string_view> ids;
  for (const auto& [id, uses] : uses_of_id) {
    if (uses > 1) ids.push_back(id);
  }
  if (ids.empty()) return "";
  return fmt::format(
      "objects share {} ({}); all are kept, and a reference means the first in the file",
      counted(ids.size(), "id"), shortened(fmt::format("{}", fmt::join(ids, ", ")), kLongestList));
}

}  // namespace

LevelConverter::LevelConverter(const Level& level, const LevelRules& rules, const LevelNames& names)
    : level_(level),
      rules_(rules),
      names_(names),
      sorter_(rules, names.items(), placement_.account),
      parts_(level, rules, names, placement_.account),
      walls_(level) {
  account().guesses.insert(level.guesses.begin(), level.guesses.end());
  for (const Entity& entity : level.entities) entity_types_.insert(squash(entity.type));
}

void LevelConverter::place_content() {
  // Entities and tiles are placed in the order of the file, because an entity with no id is
  // identified by its position in that order.
  auto tile_group = level_.tile_groups.begin();
  for (std::size_t index = 0; index < level_.entities.size(); ++index) {
    for (; tile_group != level_.tile_groups.end() && tile_group->entities_before <= index;
         ++tile_group)
      place_tile_group(*tile_group);
    Interpretation reading(level_.entities[index], rules_);
    place_entity(level_.entities[index], reading);
  }
  for (; tile_group != level_.tile_groups.end(); ++tile_group) place_tile_group(*tile_group);
  for (const LevelPart& part : level_.parts) account_for(part);

  for (SceneObject& object : objects_) {
    if (!object.spawn) continue;
    const Vec3 clear = walls_.clear_of_cells(object.position);
    if (clear != object.position)
      account().guesses.insert(
          "a spawn point that is partly in a wall moves to the middle of its tile");
    object.position = clear;
  }
  for (const WallBox& box : walls_.boxes()) add_wall(box);
  if (const std::int64_t cells = walls_.solid_cells(); cells > 0)
    account().counts["solid cell"] = cells;
  if (std::string repeats = describe_repeats(uses_of_id_); !repeats.empty())
    account().warnings.push_back(std::move(repeats));
}

void LevelConverter::place_edge(std::span<const Rect> walls) {
  for (const Rect& box : walls) {
    add_wall(WallBox::of("edge", box));
    ++account().counts["edge wall"];
  }
}

Placement LevelConverter::finish() {
  for (const SceneObject& object : objects_) {
    if (object.exit && object.exit->to) placement_.leads_to.insert(*object.exit->to);
  }
  placement_.objects = FileRecords::of(objects_);
  for (const Problem& where : places_) placement_.objects.rows.push_back(where.line);
  placement_.objects.place = [places = std::move(places_)](std::size_t index,
                                                           std::span<const std::string> /*path*/) {
    return places[index];
  };
  return std::move(placement_);
}

void LevelConverter::place_entity(const Entity& entity, Interpretation& reading) {
  const std::string id = unique_id(entity);
  const std::optional<bool> says_solid = reading.take_solidity();
  const std::optional<Role> role = role_of(entity, reading, says_solid);
  if (role == Role::ignore) {
    ++account().ignored[reading.label()];
    return;
  }
  if (role == Role::wall && says_solid == false && !reading.rule().as) {
    ++account().unused[reading.label() + " that is not solid"];
    return;
  }
  SceneObject& object = add(id, reading.label(), entity.centre, entity.size, entity.line);
  try {
    make_object(entity, role, says_solid, reading, object);
    if (role == Role::wall && !entity.figures.empty()) follow_figures(entity, id);
  } catch (const Error& error) {
    const Problems details =
        error.problems.empty() ? Problems{{.message = error.message}} : error.problems;
    for (const Problem& detail : details)
      placement_.problems.emplace_back(places_.back()).message = detail.message;
  }
}

// Tiled's ids repeat after a merge of two branches. The first object keeps the id that it had.
std::string LevelConverter::unique_id(const Entity& entity) {
  const std::string id = entity.id.empty() ? fmt::format("#{}", entities_seen_) : entity.id;
  ++entities_seen_;
  const std::int64_t use = ++uses_of_id_[id];
  return use == 1 ? id : fmt::format("{} ({})", id, use);
}

std::optional<Role> LevelConverter::role_of(const Entity& entity, const Interpretation& reading,
                                            std::optional<bool> says_solid) const {
  if (const std::optional<Role> role = reading.role()) return role;
  if (names_.items().find(entity.type)) return Role::pickup;
  // If an entity has a type, its collision shape may be only a hit box, so the shape alone does not
  // make it a wall.
  if (says_solid.value_or(entity.has_tile_shapes && entity.type.empty())) return Role::wall;
  return std::nullopt;
}

void LevelConverter::make_object(const Entity& entity, std::optional<Role> role,
                                 std::optional<bool> says_solid, Interpretation& reading,
                                 SceneObject& object) {
  const EntityRule& rule = reading.rule();
  const std::string label = reading.label();
  if (!entity.name.empty()) object.name = entity.name;
  object.solid = is_solid(entity, role, says_solid);
  if (role) {
    parts_.give_role(*role, reading, object);
    ++account().counts[std::string(name_of(*role))];
  }
  const bool has_shape = entity.has_tile_shapes || !entity.figures.empty();
  if (role != Role::wall && has_shape && (object.door || object.solid)) {
    account().guesses.insert(
        fmt::format("{} blocks its whole box, whatever its shape", quote(label)));
  } else if (role != Role::wall && entity.has_tile_shapes) {
    ++account().unused[label + ".collision shape"];
  }

  // An entity whose type has no role is not understood, even if it is solid. It may be an obstacle
  // that gives way, such as a guard.
  const bool is_known =
      rule.as || rule.set || (role && (role != Role::wall || !sounds_like_play(entity.type, role)));
  if (is_known) {
    const FieldOwner owner{.label = label,
                           .role = role,
                           .rule = &rule,
                           .has_key = object.door && object.door->key,
                           .destination = object.exit ? reading.destination_field() : nullptr};
    const std::vector<UnreadField> doubts = sorter_.doubts_among(reading.unread(), owner);
    if (!doubts.empty()) object.unmapped = describe_doubts(owner, doubts);
  } else {
    object.unmapped = label;
  }
  if (object.unmapped) {
    object.unmapped = doubt_name(*object.unmapped);
    ++account().unmapped[*object.unmapped];
  }
  if (rule.set) ObjectPartBuilder::apply_patch(*rule.set, object);
}

// The object that was just added becomes the first of the boxes, so it keeps its id and its name.
void LevelConverter::follow_figures(const Entity& entity, const std::string& id) {
  std::vector<Rect> boxes;
  for (const Figure& figure : entity.figures) {
    std::ranges::copy(figure.boxes(), std::back_inserter(boxes));
    if (figure.is_slanted()) account().guesses.insert(std::string(kStairsGuess));
  }
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    const WallBox box = WallBox::of("", boxes[index]);
    if (index == 0) {
      objects_.back().position = box.centre;
      objects_.back().size = box.size;
    } else {
      add(fmt::format("{} part {}", id, index + 1), "wall", box.centre, box.size, entity.line)
          .solid = true;
    }
  }
}

SceneObject& LevelConverter::add(std::string_view id, std::string_view what, Vec3 centre, Size size,
                                 std::int64_t line) {
  const bool has_own_file = !level_.file.empty();
  Problem& place = places_.emplace_back(Problem{.line = has_own_file ? level_.line : line});
  place.cell =
      fmt::format("{} at {:g},{:g} in {}, id {}", what, centre.x, centre.y, level_.name, id);
  if (has_own_file)
    place.cell +=
        fmt::format(", line {} of {}", line, repair_utf8(level_.file.filename().string()));
  return objects_.emplace_back(SceneObject{
      .id = derived_id(level_, id), .scene = level_.scene, .position = centre, .size = size});
}

void LevelConverter::add_wall(const WallBox& box) {
  add(box.id, "wall", box.centre, box.size, 1).solid = true;
}

}  // namespace satchel::formats
