#pragma once

#include "formats/levels/interpretation.h"
#include "formats/levels/level_account.h"
#include "model/records/scene_object.h"

namespace satchel::formats {

// Resolves the names of items and levels, and the references between entities, for one file.
class LevelNames {
 public:
  struct Found {
    const Level* level = nullptr;
    const Entity* entity = nullptr;
  };

  // `scenes` gives the scene of every level of the import, by the level's name.
  LevelNames(const LevelFile& file, const ItemNames& items, const Map<std::string>& scenes);

  const ItemNames& items() const { return items_; }
  // Finds the entity that a field in the level `from` refers to, if there is one.
  Found entity(std::string_view id, const Level& from) const;
  // Returns the scene that a level is in. If no level has the name, it is taken to be a scene's
  // name.
  std::string scene_of(const std::string& level) const;

 private:
  using Key = std::pair<const Level*, std::string_view>;
  Key key_of(const Level& level, std::string_view id) const;

  const LevelFile& file_;
  const ItemNames& items_;
  const Map<std::string>& scenes_;
  Map<std::string> own_scenes_;
  std::map<Key, Found> entities_;
};

// Gives a scene object the parts that its role calls for, from the fields of its entity.
class ObjectPartBuilder {
 public:
  ObjectPartBuilder(const Level& level, const LevelRules& rules, const LevelNames& names,
                    LevelAccount& account)
      : level_(level), rules_(rules), names_(names), account_(account) {}

  // Both throw `invalid` if the entity or its rule is at fault. The caller adds the place.
  void give_role(Role role, Interpretation& reading, SceneObject& object);
  static void apply_patch(const FreeValue& patch, SceneObject& object);

 private:
  std::string item_for(std::string_view name);
  void make_pickup(Interpretation& reading, SceneObject& object);
  void make_container(Interpretation& reading, SceneObject& object);
  void make_exit(Interpretation& reading, SceneObject& object);
  std::optional<std::string> key_of(Interpretation& reading);

  const Level& level_;
  const LevelRules& rules_;
  const LevelNames& names_;
  LevelAccount& account_;
};

}  // namespace satchel::formats
