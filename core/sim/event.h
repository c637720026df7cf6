#pragma once

#include "base/fields.h"
#include "sim/content.h"

namespace satchel::sim {

enum class EventType : std::uint8_t {
  collisionStart,
  collisionEnd,
  itemPickup,
  pickupRespawned,
  itemDropped,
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
  itemUsed,
  itemEquipped,
  itemUnequipped,
  toolCast,
  buffStarted,
  buffEnded,
  statusStarted,
  statusEnded,
  healed,
  damaged,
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
  message,
};

constexpr auto names_of(EventType /*tag*/) {
  return std::to_array<std::string_view>({"collisionStart",
                                          "collisionEnd",
                                          "itemPickup",
                                          "pickupRespawned",
                                          "itemDropped",
                                          "lootDropped",
                                          "inventoryChanged",
                                          "consumableInventoryChanged",
                                          "selectedConsumableChanged",
                                          "charmAdded",
                                          "charmRemoved",
                                          "goldChanged",
                                          "goldPickedUp",
                                          "balanceChanged",
                                          "itemBought",
                                          "itemSold",
                                          "itemUsed",
                                          "itemEquipped",
                                          "itemUnequipped",
                                          "toolCast",
                                          "buffStarted",
                                          "buffEnded",
                                          "statusStarted",
                                          "statusEnded",
                                          "healed",
                                          "damaged",
                                          "defeated",
                                          "interact",
                                          "npcSpoke",
                                          "conversationEnded",
                                          "doorOpened",
                                          "containerOpened",
                                          "containerClosed",
                                          "inventoryOpened",
                                          "inventoryClosed",
                                          "pageTurned",
                                          "actorJoined",
                                          "moveBlocked",
                                          "exitTaken",
                                          "sceneChanged",
                                          "message"});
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

  static void describe(Fields<Event>& fields);
};

}  // namespace satchel::sim
