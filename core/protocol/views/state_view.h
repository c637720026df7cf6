#pragma once

#include "protocol/sessions/session.h"

// Play state as clients and scenarios see it.
namespace satchel::protocol {

using Counts = Map<std::int64_t>;

struct ScreenView {
  std::string bag;
  std::string title;

  static void describe(Fields<ScreenView>& fields);
};

struct EntryView : sim::SavedEntry {
  std::string title;
  std::string in;
  std::int64_t max_charges = 0;

  static void describe(Fields<EntryView>& fields);
};

struct ActorView {
  Vec3 position;
  double health = 0;
  double armor = 0;
  Counts items;
  Counts balances;
  Map<Decimal> totals;
  Map<std::optional<std::string>> equipped;
  std::vector<std::optional<std::string>> quick_slots;
  std::int64_t selected_slot = 0;
  Map<double> stats;
  Counts statuses;
  Counts buffs;
  Counts cooldowns;
  std::optional<std::string> prompt;
  bool inventory_open = false;
  std::int64_t page = 0;
  std::optional<ScreenView> container;
  std::optional<std::int64_t> talking_to;
  bool moving = false;
  std::vector<EntryView> entries;

  static void describe(Fields<ActorView>& fields);
};

struct ObjectView {
  Vec3 position;
  bool active = true;
  std::int64_t count = 0;
  bool open = false;
  std::optional<std::string_view> item;
  std::optional<double> health;
  bool airborne = false;
  Counts statuses;

  static void describe(Fields<ObjectView>& fields);
};

// Each part is there unless `only` leaves it out.
struct StateView : PlayResult {
  std::optional<std::string> hash;
  std::optional<std::string> scene;
  std::optional<std::int64_t> round;
  std::optional<ActorView> player;
  std::optional<Map<ActorView>> actors;
  std::optional<Counts> ground;
  std::optional<Map<ObjectView>> objects;
  std::optional<Map<Counts>> bags;
  std::optional<Map<double>> terrain;
  std::optional<std::vector<sim::Puddle>> fluids;
  std::optional<std::vector<sim::Cloud>> smoke;
  std::optional<FreeValue> script;

  static void describe(Fields<StateView>& fields);
};

std::vector<EntryView> view_entries(const sim::World& world, sim::BagHandle bag);
ActorView view_actor(const sim::World& world, sim::ActorHandle handle);
// Works out only the parts that are wanted.
StateView view_state(const sim::World& world, const std::function<bool(std::string_view)>& wanted);

}  // namespace satchel::protocol
