#pragma once

#include "base/hash.h"
#include "sim/world/world.h"

// Play state with names in place of handles, so that it can outlive its session and its content.
// These structs are stored: see the note in base/reflect/fields.h before changing one.
namespace satchel::sim {

inline constexpr double kMaxSerial = 1e18;

struct SavedEntry {
  std::int64_t entry = 0;
  std::string item;
  std::int64_t count = 0;
  bool worn = false;
  std::int64_t level = 0;
  std::int64_t charges = 0;
  bool level_known = true;
  bool curse_known = true;
  bool cursed = false;
  double durability = Instance::kFullDurability;
  double charge_progress = 0;
  std::int64_t boost = 0;
  std::int64_t experience = 0;
  std::int64_t set = 0;
  std::optional<std::string> enchantment;
  std::optional<std::string> bag;

  static SavedEntry of(const World& world, const Entry& entry);

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("entry", &SavedEntry::entry, "Its id in the bag").range(0, kMaxSerial);
    fields.add("item", &SavedEntry::item, "The item's id").required().refers_to(kItems);
    fields.add("count", &SavedEntry::count, "Units").required().at_least(1);
    fields.add("worn", &SavedEntry::worn, "Whether it is worn");
    fields.add("level", &SavedEntry::level, "Upgrade level, known or not")
        .range(-kMaxLevel, kMaxLevel);
    fields.add("charges", &SavedEntry::charges, "Charges left").range(0, kMaxCount);
    fields.add("level_known", &SavedEntry::level_known, "Whether the player knows its level");
    fields.add("curse_known", &SavedEntry::curse_known, "Whether the player knows if it is cursed");
    fields.add("cursed", &SavedEntry::cursed, "Whether it is, known or not");
    fields.add("durability", &SavedEntry::durability, "Of the stack, out of 100")
        .range(-kMaxAmount, Instance::kFullDurability);
    fields.add("charge_progress", &SavedEntry::charge_progress, "Towards the next charge")
        .range(0, 1)
        .omit_default();
    fields.add("boost", &SavedEntry::boost, "Levels that upgrades will replace")
        .range(0, 2 * kMaxLevel)
        .omit_default();
    fields.add("experience", &SavedEntry::experience, "Towards the next level")
        .range(0, 2 * kMaxCount)
        .omit_default();
    fields.add("set", &SavedEntry::set, "The set of a thrown weapon").omit_default();
    fields.add("enchantment", &SavedEntry::enchantment, "The item whose modifiers it also gives")
        .refers_to(kItems)
        .omit_default();
    fields.add("bag", &SavedEntry::bag, "The name of a pouch's inside").omit_default();
  }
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
  double armor = 0;

  static void describe(Fields<SavedActor>& fields);
};

struct SavedObject {
  std::int64_t id = 0;
  bool active = true;
  std::optional<Vec3> position;  // Only if it moved, or was dropped in play.
  std::int64_t count = 0;
  std::optional<Tick> due;
  bool open = false;
  std::optional<SavedVitals> vitals;
  // An object that was dropped in play is not in the level, so the save must say where and what it
  // is.
  std::optional<std::string> dropped_in;
  std::optional<SavedEntry> pile;
  std::optional<std::string> placed_item;
  std::int64_t taken_in_round = 0;
  std::optional<Vec3> velocity;
  double floor = 0;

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
  Progress progress;

  Digest digest() const;
  static void describe(Fields<SavedGame>& fields);
};

enum class SaveScope : std::uint8_t {
  actors,      // The actors, their bags, and what scripts remember.
  changes,     // Also all that differs from the level: enough to carry on from.
  everything,  // Also the untouched objects. Its digest is the state hash.
};

SavedGame capture(const World& world, SaveScope scope);

// Fills a new world from its own content, then lays the save over it. Nothing that was carried is
// lost: what no longer fits is kept, and named in the returned warnings. Throws `not_found` if
// the save holds an item that the content lacks.
std::vector<std::string> restore(World& world, SavedGame saved);

}  // namespace satchel::sim
