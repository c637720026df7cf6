#pragma once

#include "base/hash.h"
#include "sim/world.h"

// Play state with names in place of handles, so that it can outlive its session and its content.
// These structs are stored: see the note in base/fields.h before changing one.
namespace satchel::sim {

struct SavedEntry {
  std::int64_t entry = 0;
  std::string item;
  std::int64_t count = 0;
  bool worn = false;
  std::int64_t level = 0;
  std::int64_t charges = 0;

  static SavedEntry of(const World& world, const Entry& entry);
  static void describe(Fields<SavedEntry>& fields);
};

struct SavedBag {
  std::string name;
  std::int64_t next_entry = 1;
  std::vector<SavedEntry> entries;

  static void describe(Fields<SavedBag>& fields);
};

struct SavedTimedItem {
  std::string item;
  Tick ends = 0;

  static void describe(Fields<SavedTimedItem>& fields);
};

struct SavedStatus {
  Tick ends = 0;
  std::optional<Tick> next_damage;

  static void describe(Fields<SavedStatus>& fields);
};

struct SavedVitals {
  double health = 0;
  Map<SavedStatus> statuses;

  static void describe(Fields<SavedVitals>& fields);
};

struct SavedActor {
  std::string name;
  SavedVitals vitals;
  Map<std::int64_t> balances;
  Map<double> base_stats;
  std::vector<SavedTimedItem> buffs;
  std::vector<SavedTimedItem> cooldowns;
  Vec3 position;
  Vec3 facing;
  std::optional<Vec3> aim;
  std::vector<Vec3> path;
  std::vector<std::int64_t> overlaps;
  Map<std::int64_t> quick_slots;
  std::int64_t selected_slot = 0;
  bool inventory_open = false;
  std::int64_t page = 0;
  std::optional<std::string> open_bag;
  std::string open_title;
  std::optional<std::int64_t> talking_to;
  std::int64_t next_line = 0;

  static void describe(Fields<SavedActor>& fields);
};

struct SavedObject {
  std::int64_t id = 0;
  bool active = true;
  std::optional<Vec3> position;  // Only if it moved, or was dropped in play.
  std::int64_t count = 0;
  std::optional<Tick> respawn_at;
  bool open = false;
  std::optional<SavedVitals> vitals;
  // The level has the rest, unless it was dropped in play.
  std::optional<std::string> dropped_in;
  std::optional<SavedEntry> pile;

  static void describe(Fields<SavedObject>& fields);
};

struct SavedGame {
  std::int64_t seed = 0;
  Tick tick = 0;
  std::string scene;
  std::vector<SavedActor> actors;
  std::vector<SavedBag> bags;
  std::vector<SavedObject> objects;
  Surroundings surroundings;
  Memory memory;

  Digest digest() const;
  static void describe(Fields<SavedGame>& fields);
};

enum class Scope : std::uint8_t {
  actors,      // The actors, their bags, and what scripts remember.
  changes,     // Also all that differs from the level: enough to carry on from.
  everything,  // Also the untouched objects. Its digest is the state hash.
};

SavedGame capture(const World& world, Scope scope);

// Fills a new world from its own content, then lays the save over it. Nothing that was carried is
// lost: what no longer fits is kept, and named in the returned warnings. Throws `not_found` if
// the save holds an item that the content lacks.
std::vector<std::string> restore(World& world, SavedGame saved);

}  // namespace satchel::sim
