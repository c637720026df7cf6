#include <fmt/format.h>

#include "base/text/number.h"
#include "base/text/text.h"
#include "formats/levels/conventions.h"
#include "formats/levels/level_converter.h"
#include "formats/names.h"

// The part of LevelConverter for painted tiles, and for the layers and other parts of a level.
namespace satchel::formats {
namespace {

constexpr std::int64_t kMostPaintedEntities = 1'000'000;

std::string label_of(std::string_view noun, std::string_view name) {
  return name.empty() ? std::string(noun) : fmt::format("{} {}", noun, name);
}

}  // namespace

void LevelConverter::place_tile_group(const TileGroup& tile_group) {
  const EntityRule* rule = rule_of(tile_group);
  Interpretation reading(tile_group, rule);
  if (is_entity(tile_group, reading)) return place_in_each_cell(tile_group, rule);

  const std::optional<Role> given = reading.rule().as;
  const bool is_wall = make_walls(tile_group, reading);
  const FieldOwner owner{label_of(tile_group.noun, tile_group.type),
                         is_wall ? std::optional(Role::wall) : std::nullopt, rule,
                         tile_group.cells.count()};
  (is_wall || given ? layers_with_used_tiles_ : layers_with_unused_tiles_).insert(tile_group.layer);
  if (given == Role::ignore) {
    account()
        .ignored[tile_group.type.empty() ? label_of("layer", tile_group.layer) : owner.label] +=
        owner.count;
    return;
  }
  const CellBox& first = tile_group.cells.runs.front();
  const Vec3 position = level_.grids[tile_group.grid].centre_of({first.x, first.y});
  const bool names_something =
      !is_wall && (role_named(tile_group.type) ||
                   (!parse_double(tile_group.type) && names_.items().find(tile_group.type)));
  if (!given && (names_something || sounds_like_play(tile_group.type, owner.role))) {
    add_doubt(owner.label, position, tile_group.line, owner.count);
  } else if (!is_wall && !tile_group.type.empty()) {
    account().unused[owner.label] += owner.count;
  }
  doubt_fields(reading.unread(), owner, position, tile_group.line);
}

// A rule for the type `door` is not meant for a layer of that name with the pictures of the doors.
const EntityRule* LevelConverter::rule_of(const TileGroup& tile_group) const {
  const std::string in_layer = fmt::format("{}:{}", tile_group.layer, tile_group.type);
  for (const std::string* name : {&in_layer, &tile_group.type}) {
    const EntityRule* rule = tile_group.type.empty() ? nullptr : rules_.rule_for(*name);
    if (rule != nullptr) return rule;
  }
  return entity_types_.contains(squash(tile_group.layer)) ? nullptr
                                                          : rules_.rule_for(tile_group.layer);
}

// Whether the tile becomes a separate object in each cell. Any tile with a role does, except for
// plain walls, which are joined into boxes.
bool LevelConverter::is_entity(const TileGroup& tile_group, const Interpretation& reading) const {
  const EntityRule& rule = reading.rule();
  if (rule.as != Role::ignore && (rule.as || rule.set)) return rule.as != Role::wall || rule.set;
  if (tile_group.is_terrain) return false;
  const std::optional<Role> named = role_named(tile_group.type);
  if (named) return named != Role::wall;
  if (reading.has_item_field()) return true;
  // A solid tile called "stone" is not a pickup, even if there is an item called stone.
  const bool is_solid =
      tile_group.is_solid || FieldReader(tile_group.fields).take_solidity() == true;
  return !is_solid && names_.items().find(tile_group.type);
}

void LevelConverter::place_in_each_cell(const TileGroup& tile_group, const EntityRule* rule) {
  if (entities_seen_ + tile_group.cells.count() > kMostPaintedEntities)
    throw Error(ErrorCode::too_large,
                fmt::format("the tiles of layer {} make more than {}", quote(tile_group.layer),
                            counted(kMostPaintedEntities, "object")));
  layers_with_used_tiles_.insert(tile_group.layer);
  const CellGrid& grid = level_.grids[tile_group.grid];
  Entity entity{static_cast<const Description&>(tile_group)};
  entity.size = grid.size_of({});
  entity.has_tile_shapes = !tile_group.figures.empty();
  for (const CellBox& run : tile_group.cells.runs) {
    for (std::int64_t x = run.x; x < run.x + run.width; ++x) {
      entity.id = fmt::format("{}:{},{}", tile_group.layer_id, x, run.y);
      entity.centre = grid.centre_of({x, run.y});
      Interpretation reading(entity, rule);
      place_entity(entity, reading);
    }
  }
}

// Returns whether the tile stops the player.
bool LevelConverter::make_walls(const TileGroup& tile_group, Interpretation& reading) {
  const std::optional<Role> given = reading.rule().as;
  const std::optional<bool> says_solid = reading.take_solidity();
  const bool is_named_solid = !tile_group.is_terrain && sounds_solid(tile_group.type);
  const bool is_solid =
      tile_group.is_solid || given == Role::wall || says_solid.value_or(is_named_solid);
  const bool has_shapes =
      !tile_group.figures.empty() && says_solid != false && given != Role::ignore;
  if (has_shapes && (!is_solid || rules_.tile_shapes == TileShapes::exact)) {
    walls_.add_shapes(tile_group);
    account().counts["shaped tile"] += tile_group.cells.count();
    if (std::ranges::any_of(tile_group.figures, &Figure::is_slanted))
      account().guesses.insert(std::string(kStairsGuess));
    return true;
  }
  if (has_shapes)
    account().guesses.insert(
        "a solid tile fills its cell whatever its collision shape (see `tile_shapes: exact`)");
  if (is_solid) walls_.fill_cells(tile_group);
  return is_solid;
}

void LevelConverter::account_for(const LevelPart& part) {
  const bool is_layer = part.noun == "layer";
  const EntityRule* rule = is_layer ? rules_.rule_for(part.name) : nullptr;
  const FieldOwner owner{label_of(part.noun, part.name),
                         part.is_solid ? std::optional(Role::wall) : std::nullopt, rule};
  const Vec3 position = level_.area.value_or(Rect()).centre();
  if (part.is_solid) account().wall_layers.push_back(part.name);
  if (rule != nullptr && rule->as == Role::ignore) return;

  if (part.noun == "text") ++account().unused["text"];
  if (part.has_pictures && !part.is_solid) {
    const bool is_unused = !layers_with_used_tiles_.contains(part.name);
    if (sounds_hazardous(part.name) &&
        (is_unused || layers_with_unused_tiles_.contains(part.name))) {
      add_doubt(owner.label, position, part.line, 1);
    } else if (is_unused) {
      account().unused_layers.push_back(part.name);
    }
  }
  FieldReader fields(part.fields);
  if (is_layer) fields.take_solidity();  // The format's reader has used this field already.
  doubt_fields(fields.unread(), owner, position, part.line);
}

void LevelConverter::doubt_fields(const std::vector<UnreadField>& unread, const FieldOwner& owner,
                                  Vec3 position, std::int64_t line) {
  for (const UnreadField& field : sorter_.doubts_among(unread, owner))
    add_doubt(describe_doubts(owner, {&field, 1}), position, line, owner.count);
}

// A doubt applies to its whole scene, so one object is enough for all the tiles that share it.
void LevelConverter::add_doubt(std::string_view what, Vec3 position, std::int64_t line,
                               std::int64_t count) {
  const std::string name = doubt_name(what);
  account().unmapped[name] += count;
  if (level_doubts_.insert(name).second)
    add("doubt " + name, name, position, {}, line).unmapped = name;
}

}  // namespace satchel::formats
