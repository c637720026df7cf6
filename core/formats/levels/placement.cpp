#include "formats/levels/placement.h"

#include <fmt/format.h>

#include <list>

#include "base/text/text.h"
#include "formats/levels/edges.h"
#include "formats/levels/level_converter.h"

namespace satchel::formats {
namespace {

// How far past the edge an exit or a pickup can be, and still be meant for the player to reach.
constexpr double kJustOutside = 2;

bool is_lasting_wall(const SceneObject& object) {
  return object.solid && !object.door && !object.health && !object.pickup;
}

bool can_be_visited(const SceneObject& object) {
  return object.pickup || object.container || object.door || object.exit || object.npc ||
         object.shop;
}

bool is_within(const Rect& area, Vec3 point) { return area.overlaps(Rect::around(point, {0, 0})); }

// The levels of one scene, which share an edge.
class SceneEdge {
 public:
  void add(LevelConverter& converter) {
    std::vector<Rect> walls;
    for (const SceneObject& object : converter.objects()) {
      if (is_lasting_wall(object)) walls.push_back(Rect::around(object.position, object.size));
      has_spawn_ = has_spawn_ || object.spawn;
    }
    if (converter.level().area)
      members_.push_back({&converter, WalkableArea(*converter.level().area, walls)});
  }

  void place() {
    if (members_.empty()) return;
    // With no spawn point the player starts at the origin, which is the first level's corner.
    if (!has_spawn_) members_.front().ground.make_room_at({});
    std::vector<const WalkableArea*> scene;
    for (Member& member : members_) {
      make_room_for_objects(member);
      scene.push_back(&member.ground);
    }
    for (const Member& member : members_)
      member.converter->place_edge(member.ground.edge_walls(scene));
  }

 private:
  struct Member {
    LevelConverter* converter;
    WalkableArea ground;
  };

  bool is_in_scene(Vec3 point) const {
    return std::ranges::any_of(
        members_, [&](const Member& member) { return is_within(member.ground.area(), point); });
  }

  void make_room_for_objects(Member& member) const {
    WalkableArea& ground = member.ground;
    std::uint64_t shut_out = 0;
    for (const SceneObject& object : member.converter->objects()) {
      const Vec3 point = object.position;
      if (object.spawn) ground.make_room_at(point);
      if (!can_be_visited(object) || is_within(ground.area(), point) || is_in_scene(point))
        continue;
      if (ground.area().grown(kJustOutside).overlaps(Rect::around(point, object.size))) {
        ground.make_room_at(point);
      } else {
        ++shut_out;
      }
    }
    if (shut_out > 0 && !ground.is_closed())
      member.converter->account().warnings.push_back(fmt::format(
          "its edge shuts out {}; if the player can leave the map, give it `edge: open` "
          "in a mapping file",
          counted(shut_out, "object")));
  }

  std::vector<Member> members_;
  bool has_spawn_ = false;
};

}  // namespace

std::vector<Placement> place_objects(const LevelFile& file, const LevelRules& rules,
                                     const ItemNames& items, const Map<std::string>& scenes) {
  const LevelNames names(file, items, scenes);
  std::list<LevelConverter> converters;
  Map<SceneEdge> edges;
  for (const Level& level : file.levels) {
    LevelConverter& converter = converters.emplace_back(level, rules, names);
    converter.place_content();
    if (rules.edge == LevelEdge::wall) edges[level.scene].add(converter);
  }
  for (auto& [scene, edge] : edges) edge.place();
  std::vector<Placement> placements;
  for (LevelConverter& converter : converters) placements.push_back(converter.finish());
  return placements;
}

std::set<std::string> item_enums(const LevelFile& file, const LevelRules& rules) {
  std::set<std::string> enums;
  for (const Level& level : file.levels) {
    for (const Entity& entity : level.entities) {
      const Interpretation reading(entity, rules);
      const std::optional<Role> role = reading.role();
      const LevelField* field = role ? reading.item_field(*role) : nullptr;
      if (field != nullptr && !field->enum_name.empty()) enums.insert(field->enum_name);
    }
  }
  return enums;
}

}  // namespace satchel::formats
