name: slots swap, clear with the last copy, and fill only for a newly owned type
include: [items.yaml]
steps:
  - scene.batch:
      objects:
        - {id: 1, pickup: {item: vial}}
        - {id: 2, pickup: {item: speed}}
        - {id: 3, pickup: {item: magnet}}
  - play.start: {}
  - play.give: {item: vial}
  - play.give: {item: small}
  - play.equip: {item: vial, slot: 1}
    events: [{type: consumableInventoryChanged, item: vial, count: 1}]
    no_events: [{item: small}]
  - expect: {player: {quick_slots: [small, vial, null, null]}}
  - play.equip: {item: large, slot: 4}
    error: invalid
  - play.equip: {item: large, slot: 0}
    error: not_owned

  # More of an unequipped type does not slot it again.
  - play.unequip: {slot: 1}
    events: [{type: consumableInventoryChanged, item: vial, count: 1}]
  - play.unequip: {slot: 1}
    no_events: [consumableInventoryChanged]
  - play.key: {key: E}
  - expect: {player: {items: {vial: 2}, quick_slots: [small, null, null, null]}}

  # A freed slot is not back-filled from the bag; the next new type takes it.
  - play.give: {item: shield}
  - play.give: {item: medium}
  - play.give: {item: large}
  - play.give: {item: speed}
  - play.use: {slot: 1}
    events: [{type: consumableInventoryChanged, item: shield, count: 0}, buffStarted, {type: itemUsed, item: shield}]
  - play.key: {key: E}
  - expect: {player: {items: {speed: 2}, quick_slots: [small, null, medium, large]}}
  - play.key: {key: E}
  - expect: {player: {quick_slots: [small, magnet, medium, large]}}
