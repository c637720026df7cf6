name: an owned weapon gives ammo, and a third is swapped for the one held, which then expires
include: [items.yaml]
steps:
  - inventory.set: {patch: {start: {blade: 1, one: 1, two: 1}}}
  - play.start: {}
  - play.spawn: {item: one, count: 3}
  - play.step: {ticks: 9}
  - expect: {player: {entries: [{item: blade}, {item: one, count: 1, charges: 9}, {item: two}]}, ground: {one: 1}}

  - play.teleport: {to: [900, 0]}
  - {play.spawn: {item: three}, result: {id: 4}}
  - {play.step: {ticks: 9}, no_events: [itemPickup]}
  - play.equip: {item: blade}
  - {play.interact: {}, no_events: [itemPickup]}
  - play.equip: {item: two}
  - play.interact: {}
    events: [{type: itemDropped, item: two, object: 5}, {type: itemPickup, item: three}]
  - play.step: {ticks: 30}
  - expect: {player: {equipped: {weapon: three}}, objects: {"5": {airborne: true, position: [900.9, 0, 0.6048]}}}
  - play.step: {seconds: 20}
    events: [{type: pickupLanded, object: 5}, {type: pickupDeactivated, object: 5, tick: 1893}]
  - {play.ledger: {}, result: {items: {two: {sinks: {expire: 1}}}}}
