#include "formats/levels/conventions.h"

#include "base/text/text.h"
#include "formats/names.h"

namespace satchel::formats {
namespace {

// The names of the editor's types that stand for a role.
struct RoleTypes {
  Role role;
  std::string_view types;
};

constexpr auto kRoleTypes = std::to_array<RoleTypes>({
    {Role::pickup, "pickup item collectible collectable loot"},
    {Role::container, "container chest crate barrel"},
    {Role::door, "door gate lockeddoor"},
    {Role::exit, "exit goal finish levelexit portal warp stairs"},
    {Role::spawn, "spawn player playerstart playerspawn spawnpoint start"},
    {Role::wall,
     "wall solid collision collider obstacle collisionline collisionbox collisionshape"},
    {Role::npc, "npc"},
});

constexpr std::string_view kSolidWords = "wall collision collider solid blocking blocked obstacle";
constexpr std::string_view kNegations = "no non not nonblocking";
constexpr std::string_view kSceneryWords = "top decor decoration shadow background bg";
// A layer such as enemy_collision stops something other than the player.
constexpr std::string_view kOtherMovers = "enemy enemies npc camera bullet projectile";

constexpr std::string_view kDecorativeWords =
    "color colour tint opacity alpha sprite texture image icon frame animation anim light glow "
    "particle sound sfx music audio volume font style skin text label title caption description "
    "note comment author parallax decor decoration shadow background bg scale rotation angle "
    "offset speed duration";

constexpr std::string_view kHazardWords = "hazard lava spike trap ladder ledge oneway";
constexpr std::string_view kPlayWords =
    // Locks and conditions.
    "key lock locked unlock unlocked require required requirement need condition cond flag quest "
    "cost price open opened secret reveal "
    // Things that happen.
    "trigger switch switches lever button event action script target teleport teleporter warp "
    "portal destination enter exit door gate "
    // Things that are gained.
    "item loot drop reward give content inventory chest pickup "
    // Obstacles that give way.
    "breakable destructible pushable movable climbable ladder ledge oneway enemy monster boss "
    "guard";
// These words are not suspicious on something that is already a wall.
constexpr std::string_view kGroundWords =
    "solid collide collision collider blocked blocking impassable walkable passable wall water pit "
    "hole";
constexpr std::string_view kArrivalWords = "to map level scene start spawn entrance arrival";

// "doorType2" has the words door and Type.
std::vector<std::string> words_of(std::string_view name) {
  std::string spaced;
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z' && !spaced.empty() && spaced.back() >= 'a') spaced += ' ';
    spaced += c;
  }
  std::vector<std::string> words;
  for (const std::string_view word : split(spaced, " _-.:,=\"{}\n0123456789")) {
    if (word.empty()) continue;
    // "One way" is joined into one word, because it is the only term in the lists that has two.
    const bool ends_one_way =
        !words.empty() && is_among(words.back(), "one") && is_among(word, "way");
    words.emplace_back(ends_one_way ? "oneway" : word);
  }
  return words;
}

bool is_among_or_plural(std::string_view word, std::string_view known) {
  const bool may_be_plural = word.ends_with('s') || word.ends_with('S');
  return is_among(word, known) ||
         (may_be_plural && is_among(word.substr(0, word.size() - 1), known));
}

bool has_word(std::string_view name, std::string_view known) {
  return std::ranges::any_of(
      words_of(name), [&](const std::string& word) { return is_among_or_plural(word, known); });
}

}  // namespace

std::optional<Role> role_named(std::string_view type) {
  if (type.empty()) return std::nullopt;
  for (const auto& [role, types] : kRoleTypes) {
    if (is_among_or_plural(type, types)) return role;
  }
  return std::nullopt;
}

bool sounds_solid(std::string_view name) {
  return has_word(name, kSolidWords) && !sounds_passable(name) && !has_word(name, kSceneryWords);
}

bool sounds_passable(std::string_view name) {
  return has_word(name, kNegations) ||
         (has_word(name, kSolidWords) && has_word(name, kOtherMovers));
}

bool sounds_like_a_lock(std::string_view name) {
  const std::string word = squash(name);
  const bool is_about_locks = word.find("key") != std::string::npos || word.starts_with("lock") ||
                              word.starts_with("islock");
  return is_about_locks && !word.starts_with("consume");
}

// The last word says what a name is about: switch_sound is a sound, and light_switch a switch.
bool sounds_decorative(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  return !words.empty() && is_among_or_plural(words.back(), kDecorativeWords);
}

bool sounds_like_play(std::string_view name, std::optional<Role> role) {
  if (sounds_decorative(name)) return false;
  if (has_word(name, kPlayWords)) return true;
  if (role == Role::wall) return false;
  if (role == Role::exit && has_word(name, kArrivalWords)) return true;
  if ((role == Role::door || role == Role::exit) && has_word(name, kCountFields)) return true;
  return has_word(name, kGroundWords) || has_word(name, kHazardWords);
}

bool sounds_hazardous(std::string_view name) {
  return has_word(name, kHazardWords) && !sounds_passable(name) && !has_word(name, kSceneryWords);
}

}  // namespace satchel::formats
