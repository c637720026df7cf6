#pragma once

#include <deque>
#include <unordered_map>

#include "base/handle.h"
#include "base/text/number.h"
#include "model/project/project.h"
#include "sim/world/instance.h"

namespace satchel::sim {

using Tick = std::int64_t;
inline constexpr Tick kNever = INT64_MAX;

// Lengths closer than this are equal, so that 1.3 - 0.3 touches 1 as it does on paper.
inline constexpr double kTolerance = 1e-9;

// Gives each distinct name a small number, and keeps its text at a stable address.
template <class Tag>
class Names {
 public:
  Handle<Tag> intern(std::string_view name) {
    if (const Handle<Tag> known = find(name)) return known;
    const Handle<Tag> added(names_.size());
    handles_.emplace(names_.emplace_back(name), added);
    return added;
  }
  Handle<Tag> find(std::string_view name) const {
    const auto found = handles_.find(name);
    return found == handles_.end() ? Handle<Tag>() : found->second;
  }
  std::string_view operator[](Handle<Tag> handle) const {
    return handle ? std::string_view(names_[handle.index()]) : std::string_view();
  }
  std::size_t size() const { return names_.size(); }

 private:
  std::deque<std::string> names_;
  std::unordered_map<std::string_view, Handle<Tag>> handles_;
};

using CurrencyHandle = Handle<struct CurrencyTag>;
using SceneHandle = Handle<struct SceneTag>;
using TextHandle = Handle<struct TextTag>;

// An item's record, together with values that play needs and that are worked out from it once.
struct ItemDef : Item {
  Decimal load;  // What one unit adds to the inventory's limited property, such as weight.
  CurrencyHandle balance;
  Tick respawn_ticks = 0;  // 0 unless its pickups come back on a timer.
  Tick first_spawn_ticks = 0;
  // How many different items of its category an actor may carry; 0 for no limit.
  std::int64_t carry_limit = 0;
  Instance fresh;

  // Whether each unit has a state of its own, and so needs an entry of its own.
  bool is_unique() const { return charm || bag || charges || growth; }
  bool is_wearable() const { return charm || slot; }
  bool is_magnetic() const { return (balance || consumed) && !charm; }
};

// The units that a pickup holds. `state` is null if they have the item's default state, as most do,
// which keeps a level with a million pickups small.
struct Pile {
  std::int64_t count = 0;
  ItemHandle item;
  std::shared_ptr<const Instance> state;

  static Pile of(const Stack& units, const ItemDef& item);
  // Removes units. They carry the pile's wear with them, so the rest are at full durability.
  void take(std::int64_t units);
};

// What does not change during play: a project snapshot, and handles for its names. Items are
// decoded when first named, so a session costs what it uses, not what the library holds. Handles
// therefore depend on the order of play, and no result may depend on their values.
class Content {
 public:
  explicit Content(const Project& project);

  const Project& project() const { return project_; }
  const Rules& rules() const { return project_.rules(); }
  const Inventory& inventory() const { return project_.inventory(); }

  // Converts seconds to ticks, rounding to the nearest.
  Tick ticks(double seconds) const;
  double per_tick(double per_second) const {
    return per_second / static_cast<double>(rules().tick_rate);
  }

  // These look up a name. Both throw `not_found`, with a suggestion.
  ItemHandle item(std::string_view id, const Path& path = {});
  CurrencyHandle currency(std::string_view name, const Path& path = {});
  const ItemDef& operator[](ItemHandle item) const { return *items_[item.index()]; }
  const Map<std::int64_t>& items_by_category();
  Instance instance_of(const ItemDef& item, const UnitState& state);
  Pile pile_of(const Pickup& pickup);
  std::size_t items_in_play() const { return items_.size(); }

  Names<CurrencyTag> currencies;
  Names<SceneTag> scenes;
  Names<TextTag> texts;  // Prompts and actors' names.
  const CurrencyHandle gold;
  const CurrencyHandle energy;

 private:
  Project project_;
  Names<ItemDef> item_ids_;
  std::vector<std::unique_ptr<const ItemDef>> items_;
  std::optional<Map<std::int64_t>> items_by_category_;
};

}  // namespace satchel::sim
