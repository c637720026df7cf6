#include "formats/levels/placement.h"

#include <fmt/format.h>

#include <cmath>

#include "base/hash.h"
#include "base/json.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/names.h"
#include "formats/tables/cell_numbers.h"
#include "model/scene_object.h"

namespace satchel {
namespace {

// The usual names of fields, best first.
constexpr std::string_view kItemFields = "item itemid itemtype itemname pickup type kind";
constexpr std::string_view kContentFields = "items content contents loot loots item";
constexpr std::string_view kCountFields = "count amount quantity qty";
constexpr std::string_view kKeyFields =
    "key lockedwith keyitem keyid requiredkey needskey requireditem unlockedby requires needs";
constexpr std::string_view kDestinationFields =
    "to map mapname level scene target targetmap destination";

// The types that stand for each role.
constexpr auto kRoleTypes = std::to_array<std::string_view>(
    {"pickup item collectible collectable loot", "container chest crate barrel",
     "door gate lockeddoor", "exit goal finish levelexit portal warp stairs",
     "spawn player playerstart playerspawn spawnpoint start",
     "wall solid collision collider obstacle", "npc"});

std::optional<Role> role_named(std::string_view type) {
  for (std::size_t role = 0; role < kRoleTypes.size(); ++role) {
    const bool is_plural =
        type.ends_with('s') && is_among(type.substr(0, type.size() - 1), kRoleTypes.at(role));
    if (is_plural || is_among(type, kRoleTypes.at(role))) return static_cast<Role>(role);
  }
  return std::nullopt;
}

// The same in every checkout, and clear of the ids that are counted up from 1.
std::int64_t derived_id(const Level& level, std::string_view editors_id) {
  const std::uint64_t hash = Digest::of(fmt::format("{}\n{}", level.name, editors_id)).low;
  return kFirstLevelObjectId + static_cast<std::int64_t>(hash % kFirstLevelObjectId);
}

// One entity, seen through the rule for its type or layer.
class Interpretation {
 public:
  Interpretation(const Entity& entity, const LevelRules& rules) : entity_(entity) {
    for (const std::string* name : {&entity.layer, &entity.type}) {
      const auto found = std::ranges::find(rules.entities, squash(*name),
                                           [](const auto& rule) { return squash(rule.first); });
      if (!name->empty() && found != rules.entities.end()) rule_ = &found->second;
    }
  }

  const EntityRule& rule() const { return *rule_; }

  std::optional<Role> role() const {
    if (rule().as) return rule().as;
    std::optional<Role> named = role_named(entity_.type);
    if (!named && entity_.type.empty()) named = role_named(entity_.layer);
    if (!named && entity_.type.empty()) named = role_named(entity_.name);
    if (named == Role::door && leads_somewhere()) return Role::exit;
    return !named && !values(rule().item, "item itemid").empty() ? Role::pickup : named;
  }

  // The name of the field that the rule gives, or else of the first usual one that the entity has.
  std::string field(const Words& given, std::string_view usual) const {
    for (const std::string& name : given) {
      if (entity_.fields.contains(squash(name))) return squash(name);
    }
    for (const std::string_view name : split(given.empty() ? usual : "", " ")) {
      if (entity_.fields.contains(name)) return std::string(name);
    }
    return {};
  }

  std::span<const std::string> values(const Words& given, std::string_view usual) const {
    const auto found = entity_.fields.find(field(given, usual));
    return found == entity_.fields.end() ? std::span<const std::string>() : found->second;
  }

  std::optional<std::string> text(const Words& given, std::string_view usual) const {
    const std::span<const std::string> all = values(given, usual);
    return all.empty() ? std::nullopt : std::optional(all.front());
  }

  // A door's `level` or `target` may be a number that has nothing to do with scenes.
  bool leads_somewhere() const {
    const std::optional<std::string> destination = text(rule().to, kDestinationFields);
    return destination && !parse_integer(*destination);
  }

  // Whether any field speaks of a key or a lock, and is not off.
  bool mentions_a_lock() const {
    return std::ranges::any_of(entity_.fields, [](const auto& named) {
      const auto& [name, given] = named;
      const bool is_about_locks = name.find("key") != std::string::npos ||
                                  name.starts_with("lock") || name.starts_with("islock");
      return is_about_locks && !name.starts_with("consume") && !given.empty() &&
             read_boolean(given.front()).value_or(true);
    });
  }

  bool says(std::string_view usual) const {
    return read_boolean(text({}, usual).value_or("")).value_or(false);
  }

 private:
  static inline const EntityRule kByConvention;

  const Entity& entity_;
  const EntityRule* rule_ = &kByConvention;
};

class Placer {
 public:
  Placer(const Level& level, const LevelFile& file, const LevelRules& rules, const ItemNames& items)
      : level_(level), file_(file), rules_(rules), items_(items) {}

  Placement run() {
    for (const Entity& entity : level_.entities) place(entity);
    for (const WallGrid& grid : level_.walls) {
      for (const CellBox& box : grid.boxes()) place_wall(grid, box);
    }
    placement_.objects = FileRecords::of(objects_);
    for (const Problem& where : places_) placement_.objects.rows.push_back(where.line);
    placement_.objects.place = [places = std::move(places_)](
                                   std::size_t index, std::span<const std::string> /*path*/) {
      return places[index];
    };
    return std::move(placement_);
  }

 private:
  void fail(std::string message) {
    placement_.problems.push_back(places_.back());
    placement_.problems.back().message = std::move(message);
  }

  SceneObject& add(std::string_view editors_id, std::string_view what, Vec3 centre, Size size,
                   std::int64_t line) {
    places_.push_back({.line = line,
                       .cell = fmt::format("{} at {:g},{:g} in {}, id {}", what, centre.x, centre.y,
                                           level_.name, editors_id)});
    return objects_.emplace_back(SceneObject{.id = derived_id(level_, editors_id),
                                             .scene = level_.scene,
                                             .position = centre,
                                             .size = size});
  }

  void place_wall(const WallGrid& grid, const CellBox& box) {
    const auto scaled = [&](std::int64_t x, std::int64_t y) {
      return Vec3{static_cast<double>(x), static_cast<double>(y)} * grid.cell_size;
    };
    const Vec3 size = scaled(box.width, box.height);
    add(fmt::format("wall {}:{},{}", &grid - level_.walls.data(), box.x, box.y), "wall",
        grid.origin + scaled(box.x, box.y) + size / 2, {size.x, size.y}, 1)
        .solid = true;
    placement_.counts["solid cell"] += box.width * box.height;
  }

  void place(const Entity& entity) {
    const Interpretation reading(entity, rules_);
    std::optional<Role> role = reading.role();
    if (!role && items_.find(entity.type)) role = Role::pickup;
    if (role == Role::ignore) return;
    const std::string& type = entity.type.empty() ? entity.layer : entity.type;
    SceneObject& object = add(entity.id, type, entity.centre, entity.size, entity.line);
    if (!entity.name.empty()) object.name = entity.name;
    if (role == Role::wall && !entity.is_box) {
      object.unmapped = "wall that is not a box";
    } else if (role) {
      give_role(*role, entity, reading, object);
      ++placement_.counts[std::string(name_of(*role))];
    } else if (!reading.rule().set) {
      object.unmapped = type.empty() ? "object" : type;
    }
    if (object.unmapped) ++placement_.unmapped[*object.unmapped];
    if (reading.rule().set) apply_patch(*reading.rule().set, object);
  }

  void apply_patch(const FreeValue& patch, SceneObject& object) {
    Problems problems;
    Codec<SceneObject>::read(parse_json(patch.json).root(), object,
                             {problems, Path("set"), kUnconstrained, false});
    for (const Problem& problem : problems)
      fail(fmt::format("in the mapping, {}: {}", problem.path, problem.message));
  }

  void give_role(Role role, const Entity& entity, const Interpretation& reading,
                 SceneObject& object) {
    object.solid = role == Role::wall;
    object.spawn = role == Role::spawn;
    if (object.spawn) object.position = clear_of_walls(object.position);
    if (role == Role::npc) object.npc.emplace();
    if (role == Role::pickup) make_pickup(entity, reading, object);
    if (role == Role::container) make_container(reading, object);
    if (role == Role::exit) make_exit(reading, object);
    // An exit that needs a key is a door too, until it is opened.
    const std::optional<std::string> key = key_of(reading);
    if (role == Role::door || (role == Role::exit && key))
      object.door = {key, reading.says("consume consumekey consumeskey")};
    const bool can_be_locked = object.door || object.container || object.exit;
    if (can_be_locked && !(object.door && key) && reading.mentions_a_lock() && !reading.rule().as)
      object.unmapped = "locked " + (entity.type.empty() ? entity.layer : entity.type);
  }

  // A name that matches nothing goes as it is, for the project to refuse with a suggestion.
  std::string item_for(std::string_view name) const {
    const auto renamed = rules_.items.find(name);
    return renamed != rules_.items.end() ? renamed->second
                                         : items_.find(name).value_or(std::string(name));
  }

  std::int64_t count_of(const Interpretation& reading) {
    const std::string text = reading.text(reading.rule().count, kCountFields).value_or("1");
    const std::optional<std::int64_t> count = parse_integer(read_number(text, '.').value_or(""));
    if (!count) fail("its count must be a whole number, not " + quote(text));
    return count.value_or(1);
  }

  static std::string item_named_by(const Entity& entity, const Interpretation& reading) {
    const bool type_is_no_item = role_named(entity.type) || entity.type.empty();
    return reading.text(reading.rule().item, kItemFields)
        .value_or(type_is_no_item ? entity.name : entity.type);
  }

  void make_pickup(const Entity& entity, const Interpretation& reading, SceneObject& object) {
    const std::string name = item_named_by(entity, reading);
    if (name.empty() && !reading.rule().set)
      return fail(
          "this pickup names no item; give it a field called item, or name its field in a mapping "
          "file");
    object.pickup = {item_for(name), count_of(reading)};
  }

  void make_container(const Interpretation& reading, SceneObject& object) {
    Map<std::int64_t>& contents = object.container.emplace().items;
    const std::int64_t each = std::clamp<std::int64_t>(count_of(reading), 0, INT32_MAX);
    for (const std::string& value : reading.values(reading.rule().item, kContentFields)) {
      for (const std::string_view element :
           items_.find(value) ? std::vector<std::string_view>{value} : list_elements(value)) {
        const auto [name, count] =
            items_.find(element) ? CountedName{element} : counted_name(element);
        contents[item_for(name)] += std::clamp<std::int64_t>(count, 0, INT32_MAX) * each;
      }
    }
  }

  std::pair<const Level*, const Entity*> find_entity(std::string_view id) const {
    if (id.starts_with(Entity::kReference)) id.remove_prefix(1);
    for (const Level& level : file_.levels) {
      const auto found = std::ranges::find(level.entities, id, &Entity::id);
      if (found != level.entities.end()) return {&level, &*found};
    }
    return {};
  }

  // An editor can point at the key where it lies, instead of naming it.
  std::optional<std::string> key_of(const Interpretation& reading) const {
    std::optional<std::string> key = reading.text(reading.rule().key, kKeyFields);
    if (key && !items_.find(*key)) {
      if (const Entity* pointed_at = find_entity(*key).second) {
        key = item_named_by(*pointed_at, Interpretation(*pointed_at, rules_));
      } else if (read_boolean(*key)) {
        key.reset();
      }
    }
    if (!key && reading.says("locked")) key = reading.rule().locked_with;
    return key ? std::optional(item_for(*key)) : std::nullopt;
  }

  // A point is seldom put down exactly, and a wall does not hold one who starts partly inside it.
  Vec3 clear_of_walls(Vec3 spawn) const {
    for (const WallGrid& grid : level_.walls) {
      const Vec3 at = (spawn - grid.origin) / grid.cell_size;
      const double reach = 0.5 / grid.cell_size;
      const auto overlaps = [&](double centre, std::int64_t start, std::int64_t size) {
        return centre + reach > static_cast<double>(start) &&
               centre - reach < static_cast<double>(start + size);
      };
      if (std::ranges::any_of(grid.runs, [&](const CellBox& run) {
            return overlaps(at.x, run.x, run.width) && overlaps(at.y, run.y, run.height);
          }))
        return grid.origin + Vec3{std::floor(at.x) + 0.5, std::floor(at.y) + 0.5} * grid.cell_size;
    }
    return spawn;
  }

  void make_exit(const Interpretation& reading, SceneObject& object) {
    object.exit.emplace();
    const std::optional<std::string> destination =
        reading.text(reading.rule().to, kDestinationFields);
    if (!destination) return;
    const fs::path file = *destination;
    const auto named = std::ranges::find(file_.levels, *destination, &Level::name);
    if (named != file_.levels.end()) {
      object.exit->to = named->scene;
    } else if (destination->starts_with(Entity::kReference)) {
      const Level* holder = find_entity(*destination).first;
      object.exit->to = (holder != nullptr ? *holder : level_).scene;
      object.unmapped = "exit to an object";  // Play arrives at the scene's spawn point instead.
    } else {
      const bool is_map = is_among(file.extension().string(), ".tmx .tmj .json");
      object.exit->to = is_map ? file.stem().string() : *destination;
    }
    placement_.leads_to.insert(*object.exit->to);
  }

  const Level& level_;
  const LevelFile& file_;
  const LevelRules& rules_;
  const ItemNames& items_;
  std::vector<SceneObject> objects_;
  Problems places_;
  Placement placement_;
};

}  // namespace

bool names_a_role(std::string_view type) { return role_named(type).has_value(); }

void ItemNames::add(std::string_view id) {
  if (exact_.emplace(id).second) by_lower_case_.emplace(folded(id), id);
}

std::optional<std::string> ItemNames::find(std::string_view name) const {
  if (exact_.contains(name)) return std::string(name);
  const std::string lower = folded(name);
  return by_lower_case_.count(lower) == 1 ? std::optional(by_lower_case_.find(lower)->second)
                                          : std::nullopt;
}

Placement place_objects(const Level& level, const LevelFile& file, const LevelRules& rules,
                        const ItemNames& items) {
  return Placer(level, file, rules, items).run();
}

std::set<std::string> item_enums(const LevelFile& file, const LevelRules& rules) {
  std::set<std::string> enums;
  for (const Level& level : file.levels) {
    for (const Entity& entity : level.entities) {
      const Interpretation reading(entity, rules);
      const std::optional<Role> role = reading.role();
      const std::string field =
          role == Role::pickup      ? reading.field(reading.rule().item, kItemFields)
          : role == Role::container ? reading.field(reading.rule().item, kContentFields)
          : role == Role::door      ? reading.field(reading.rule().key, kKeyFields)
                                    : "";
      const auto found = file.enum_of_field.find(entity.type + '.' + field);
      if (found != file.enum_of_field.end()) enums.insert(found->second);
    }
  }
  return enums;
}

}  // namespace satchel
