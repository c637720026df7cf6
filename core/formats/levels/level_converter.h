#pragma once

#include "formats/levels/object_parts.h"
#include "formats/levels/painted_walls.h"
#include "formats/levels/placement.h"

namespace satchel::formats {

// Turns one level into scene objects, and accounts for everything in it.
class LevelConverter {
 public:
  LevelConverter(const Level& level, const LevelRules& rules, const LevelNames& names);

  // Places everything but the level's edge, which depends on the other levels of its scene.
  void place_content();
  void place_edge(std::span<const Rect> walls);
  Placement finish();

  const Level& level() const { return level_; }
  const std::vector<SceneObject>& objects() const { return objects_; }
  LevelAccount& account() { return placement_.account; }

 private:
  static constexpr std::string_view kStairsGuess =
      "slanted and round walls are stairs of boxes, up to a quarter of a tile too thick";

  // The entities.
  void place_entity(const Entity& entity, Interpretation& reading);
  std::optional<Role> role_of(const Entity& entity, const Interpretation& reading,
                              std::optional<bool> says_solid) const;
  void make_object(const Entity& entity, std::optional<Role> role, std::optional<bool> says_solid,
                   Interpretation& reading, SceneObject& object);
  void follow_figures(const Entity& entity, const std::string& id);
  std::string unique_id(const Entity& entity);

  // The tiles, the layers and the level's own fields.
  void place_tile_group(const TileGroup& tile_group);
  const EntityRule* rule_of(const TileGroup& tile_group) const;
  bool is_entity(const TileGroup& tile_group, const Interpretation& reading) const;
  void place_in_each_cell(const TileGroup& tile_group, const EntityRule* rule);
  bool make_walls(const TileGroup& tile_group, Interpretation& reading);
  void account_for(const LevelPart& part);
  void doubt_fields(const std::vector<UnreadField>& unread, const FieldOwner& owner, Vec3 position,
                    std::int64_t line);
  void add_doubt(std::string_view what, Vec3 position, std::int64_t line, std::int64_t count);

  SceneObject& add(std::string_view id, std::string_view what, Vec3 centre, Size size,
                   std::int64_t line);
  void add_wall(const WallBox& box);

  const Level& level_;
  const LevelRules& rules_;
  const LevelNames& names_;
  Placement placement_;
  FieldSorter sorter_;
  ObjectPartBuilder parts_;
  PaintedWalls walls_;
  std::vector<SceneObject> objects_;
  Problems places_;  // Where each object is in the file, as a problem with no message.
  std::int64_t entities_seen_ = 0;  // Includes the objects that were made from tiles.
  Map<std::int64_t> uses_of_id_;
  std::set<std::string> entity_types_;  // In the form that squash() gives.
  std::set<std::string> layers_with_used_tiles_;
  std::set<std::string> layers_with_unused_tiles_;
  std::set<std::string> level_doubts_;
};

}  // namespace satchel::formats
