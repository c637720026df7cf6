#pragma once

#include "formats/levels/level_rules.h"

// What the names in a level are taken to mean when no mapping says. docs/levels.md lists the same
// words. Each list is in the form that is_among() takes.
namespace satchel::formats {

// The usual names of fields, best first.
inline constexpr std::string_view kItemFields = "item itemid itemtype itemname pickup type kind";
inline constexpr std::string_view kContentFields = "items content contents loot loots item";
// The member that names the item, in a class that stands for a stack of them.
inline constexpr std::string_view kStackFields = "item itemid itemtype itemname id name type kind";
inline constexpr std::string_view kCountFields = "count amount quantity qty";
inline constexpr std::string_view kKeyFields =
    "key lockedwith keyitem keyid requiredkey needskey requireditem unlockedby requires needs";
inline constexpr std::string_view kConsumeFields = "consume consumekey consumeskey";
inline constexpr std::string_view kDestinationFields =
    "to map mapname level scene target targetmap destination";

// The role that a type such as Chest stands for.
std::optional<Role> role_named(std::string_view type);

// Whether a name such as walls_blocking or Collisions says that a layer or a tile is solid.
bool sounds_solid(std::string_view name);
// Whether a name such as trees_nonblocking says that it is not.
bool sounds_passable(std::string_view name);

// Whether the name of a field is about a key or a lock.
bool sounds_like_a_lock(std::string_view name);
// Whether a name such as door_sprite is about how something looks or sounds, or is a remark.
bool sounds_decorative(std::string_view name);
// Whether the name of a field, a class or a grid value suggests that it can open or bar a way. Some
// words do so only on an entity with a certain role, such as `count` on a door.
bool sounds_like_play(std::string_view name, std::optional<Role> role = {});
// Whether the name of a layer of plain tiles suggests that it affects play. Far fewer words count
// here, because a layer called Doors or Water is nearly always only the picture of something that
// another layer defines.
bool sounds_hazardous(std::string_view name);

}  // namespace satchel::formats
