#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "model/records/domains.h"

// Every type of event is declared once, as a row of the list below. The enum, the names in JSON,
// the checks on scenarios and the reference page all come from that list.
//
// A row gives the event's name, the fields that it can have besides `tick` and `type`, and its
// description. If its `name` field comes from a fixed list, the row ends with that list.
// The list is a macro because C++ has no other way to make an enum and a table from one text.
// NOLINTBEGIN(cppcoreguidelines-macro-usage, bugprone-macro-parentheses)
// clang-format off
#define SATCHEL_EVENT_TYPES(ROW) \
  ROW(collisionStart, (actor, object), "A pickup came into an actor's reach") \
  ROW(collisionEnd, (actor, object), "A pickup left an actor's reach, or is gone") \
  ROW(itemPickup, (actor, object, item, count), "An actor collected units from a pickup") \
  ROW(pickupSpawned, (object, item, count, position), "A new pickup appeared on the ground") \
  ROW(pickupLanded, (object, position), "A tossed pickup came to rest") \
  ROW(pickupDeactivated, (object), "A pickup was emptied, merged or removed") \
  ROW(pickupRespawned, (object, item, count, position), "One of the level's pickups came back") \
  ROW(itemDropped, (actor, object, item, count), "An actor dropped units") \
  ROW(itemThrown, (actor, item, position), "An actor threw one unit") \
  ROW(lootDropped, (object, item, count, position), "A loot table made a pickup") \
  ROW(inventoryChanged, (actor, item, count, change), \
      "An actor gained or lost an item that is neither a consumable nor a charm") \
  ROW(consumableInventoryChanged, (actor, item, count, change, index), \
      "An actor gained or lost a consumable, or changed its quick slot") \
  ROW(selectedConsumableChanged, (actor, item, index), "An actor selected another quick slot") \
  ROW(charmAdded, (actor, item, count, change), "An actor gained one charm") \
  ROW(charmRemoved, (actor, item, count, change), "An actor lost one charm") \
  ROW(goldChanged, (actor, item, change, total), "An actor's gold changed") \
  ROW(goldPickedUp, (actor, amount), "An actor collected gold from the ground") \
  ROW(balanceChanged, (actor, item, change, total, name), \
      "An actor's balance of a currency other than gold changed") \
  ROW(itemBought, (actor, object, item, count, amount), "An actor bought from a shop") \
  ROW(itemSold, (actor, object, item, count, amount), "An actor sold to a shop") \
  ROW(itemScrapped, (actor, item, count, amount), "An actor turned units into energy") \
  ROW(crafted, (actor, name), "An actor made a recipe") \
  ROW(itemUsed, (actor, item), "An actor used an item") \
  ROW(itemEquipped, (actor, item, slot), "An actor put an item on") \
  ROW(itemUnequipped, (actor, item, slot), "An item that an actor wore came off") \
  ROW(toolCast, (actor, item, position, name, effect, sound), \
      "An actor cast a tool", kDamageKinds) \
  ROW(itemIdentified, (actor, item), "An item became known") \
  ROW(levelChanged, (actor, item, index), "The level of a carried item changed") \
  ROW(chargeGained, (actor, item, count), "A carried item recharged") \
  ROW(itemBroke, (actor, item), "One unit of a thrown weapon wore out") \
  ROW(itemSeen, (actor, item), "An item entered the catalog") \
  ROW(badgeEarned, (actor, name), "The catalog earned a badge") \
  ROW(buffStarted, (actor, item), "A buff began, or its time restarted") \
  ROW(buffEnded, (actor, item), "A buff ended") \
  ROW(statusStarted, (actor, object, name), "An actor or an object gained a status", kStatuses) \
  ROW(statusEnded, (actor, object, name), "A status ended", kStatuses) \
  ROW(healed, (actor, points), "An actor gained health") \
  ROW(damaged, (actor, object, points, name), "An actor or an object lost health", kDamageKinds) \
  ROW(armorChanged, (actor, points), "An actor's armour changed") \
  ROW(defeated, (actor, object), "An actor or an object reached 0 health") \
  ROW(interact, (actor, object), "An actor interacted with an object") \
  ROW(npcSpoke, (actor, object, text), "An NPC said a line") \
  ROW(conversationEnded, (actor, object), "A conversation with an NPC ended") \
  ROW(doorOpened, (actor, object), "An actor opened a door") \
  ROW(containerOpened, (actor, object, text), "An actor opened a container's screen") \
  ROW(containerClosed, (actor, object, text), "A container's screen closed") \
  ROW(inventoryOpened, (actor), "An actor opened the inventory") \
  ROW(inventoryClosed, (actor), "An actor closed the inventory") \
  ROW(pageTurned, (actor, index), "An actor turned a page of the inventory") \
  ROW(actorJoined, (actor), "An actor joined the game") \
  ROW(moveBlocked, (actor, object), "A solid or a shut door stopped an actor") \
  ROW(exitTaken, (actor, object), "An actor used an exit") \
  ROW(sceneChanged, (name), "Every actor moved to another scene") \
  ROW(roundStarted, (index), "The next round began") \
  ROW(message, (actor, text), "A script showed a message")
// clang-format on

namespace satchel::sim {

#define SATCHEL_EVENT_ENUMERATOR(type, ...) type,
enum class EventType : std::uint8_t { SATCHEL_EVENT_TYPES(SATCHEL_EVENT_ENUMERATOR) };
#undef SATCHEL_EVENT_ENUMERATOR

// The fields of an Event that only some types have.
enum class EventField : std::uint8_t {
  actor,
  object,
  item,
  count,
  change,
  total,
  amount,
  index,
  points,
  position,
  name,
  slot,
  effect,
  sound,
  text
};

constexpr auto names_of(EventField /*tag*/) {
  return std::to_array<std::string_view>({"actor", "object", "item", "count", "change", "total",
                                          "amount", "index", "points", "position", "name", "slot",
                                          "effect", "sound", "text"});
}

// A set of those fields.
class EventFields {
 public:
  template <class... Field>
  constexpr explicit EventFields(Field... fields) : bits_((bit_of(fields) | ...)) {}

  constexpr bool has(EventField field) const { return (bits_ & bit_of(field)) != 0; }
  // Their keys in JSON, in the order in which an event is written.
  std::vector<std::string_view> keys() const;

 private:
  static constexpr std::uint32_t bit_of(EventField field) {
    return 1U << static_cast<unsigned>(field);
  }

  std::uint32_t bits_;
};

// One row of the list.
struct EventKind {
  std::string_view name;
  EventFields fields;
  std::string_view description;
  std::span<const std::string_view> names;  // What its `name` can be, if that is a fixed list.
};

#define SATCHEL_EVENT_KIND(type, fields, ...) {#type, EventFields fields, __VA_ARGS__},
inline constexpr auto kEventKinds = [] {
  using enum EventField;
  return std::to_array<EventKind>({SATCHEL_EVENT_TYPES(SATCHEL_EVENT_KIND)});
}();
#undef SATCHEL_EVENT_KIND
#undef SATCHEL_EVENT_TYPES
// NOLINTEND(cppcoreguidelines-macro-usage, bugprone-macro-parentheses)

constexpr auto names_of(EventType /*tag*/) {
  std::array<std::string_view, kEventKinds.size()> names;
  std::ranges::transform(kEventKinds, names.begin(), &EventKind::name);
  return names;
}

}  // namespace satchel::sim
