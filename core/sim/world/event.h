#pragma once

#include "base/reflect/fields.h"
#include "sim/world/content.h"

namespace satchel::sim {

// In the order of kEventKinds.
enum class EventType : std::uint8_t {
  collisionStart,
  collisionEnd,
  itemPickup,
  pickupSpawned,
  pickupLanded,
  pickupDeactivated,
  pickupRespawned,
  itemDropped,
  itemThrown,
  lootDropped,
  inventoryChanged,
  consumableInventoryChanged,
  selectedConsumableChanged,
  charmAdded,
  charmRemoved,
  goldChanged,
  goldPickedUp,
  balanceChanged,
  itemBought,
  itemSold,
  itemScrapped,
  crafted,
  itemUsed,
  itemEquipped,
  itemUnequipped,
  toolCast,
  itemIdentified,
  levelChanged,
  chargeGained,
  itemBroke,
  itemSeen,
  badgeEarned,
  buffStarted,
  buffEnded,
  statusStarted,
  statusEnded,
  healed,
  damaged,
  armorChanged,
  defeated,
  interact,
  npcSpoke,
  conversationEnded,
  doorOpened,
  containerOpened,
  containerClosed,
  inventoryOpened,
  inventoryClosed,
  pageTurned,
  actorJoined,
  moveBlocked,
  exitTaken,
  sceneChanged,
  roundStarted,
  message,
};

struct EventKind {
  std::string_view name;
  std::string_view fields;                  // Those that it can have, besides tick and type.
  std::span<const std::string_view> names;  // What its `name` can be, if that is a fixed list.
};

inline constexpr auto kEventKinds = std::to_array<EventKind>({
    {"collisionStart", "actor object"},
    {"collisionEnd", "actor object"},
    {"itemPickup", "actor object item count"},
    {"pickupSpawned", "object item count position"},
    {"pickupLanded", "object position"},
    {"pickupDeactivated", "object"},
    {"pickupRespawned", "object item count position"},
    {"itemDropped", "actor object item count"},
    {"itemThrown", "actor item position"},
    {"lootDropped", "object item count position"},
    {"inventoryChanged", "actor item count change"},
    {"consumableInventoryChanged", "actor item count change index"},
    {"selectedConsumableChanged", "actor item index"},
    {"charmAdded", "actor item count change"},
    {"charmRemoved", "actor item count change"},
    {"goldChanged", "actor item change total"},
    {"goldPickedUp", "actor amount"},
    {"balanceChanged", "actor item change total name"},
    {"itemBought", "actor object item count amount"},
    {"itemSold", "actor object item count amount"},
    {"itemScrapped", "actor item count amount"},
    {"crafted", "actor name"},
    {"itemUsed", "actor item"},
    {"itemEquipped", "actor item slot"},
    {"itemUnequipped", "actor item slot"},
    {"toolCast", "actor item position name effect sound", kDamageKinds},
    {"itemIdentified", "actor item"},
    {"levelChanged", "actor item index"},
    {"chargeGained", "actor item count"},
    {"itemBroke", "actor item"},
    {"itemSeen", "actor item"},
    {"badgeEarned", "actor name"},
    {"buffStarted", "actor item"},
    {"buffEnded", "actor item"},
    {"statusStarted", "actor object name", kStatuses},
    {"statusEnded", "actor object name", kStatuses},
    {"healed", "actor points"},
    {"damaged", "actor object points name", kDamageKinds},
    {"armorChanged", "actor points"},
    {"defeated", "actor object"},
    {"interact", "actor object"},
    {"npcSpoke", "actor object text"},
    {"conversationEnded", "actor object"},
    {"doorOpened", "actor object"},
    {"containerOpened", "actor object text"},
    {"containerClosed", "actor object text"},
    {"inventoryOpened", "actor"},
    {"inventoryClosed", "actor"},
    {"pageTurned", "actor index"},
    {"actorJoined", "actor"},
    {"moveBlocked", "actor object"},
    {"exitTaken", "actor object"},
    {"sceneChanged", "name"},
    {"roundStarted", "index"},
    {"message", "actor text"},
});

static_assert(kEventKinds.size() == static_cast<std::size_t>(EventType::message) + 1);

constexpr auto names_of(EventType /*tag*/) {
  std::array<std::string_view, kEventKinds.size()> names;
  std::ranges::transform(kEventKinds, names.begin(), &EventKind::name);
  return names;
}

// Something that has already happened. Its views point into the session's Content.
struct Event {
  EventType type{};
  std::optional<std::string_view> actor;
  std::optional<std::int64_t> object;
  std::optional<std::string_view> item;
  std::optional<std::int64_t> count;
  std::optional<std::int64_t> change;
  std::optional<std::int64_t> total;
  std::optional<std::int64_t> amount;
  std::optional<std::int64_t> index;
  std::optional<double> points;
  std::optional<Vec3> position;
  std::string_view name;
  std::string_view slot;
  std::string_view effect;
  std::string_view sound;
  std::string text;
  Tick tick = 0;
  std::int64_t number = 0;

  static void describe(Fields<Event>& fields);
};

}  // namespace satchel::sim
