name: what is bought is neither worn nor slotted, and a refused sale changes nothing
include: [items.yaml]
steps:
  - scene.add: {value: {id: 1, shop: {prices: {small: 10, charm: 30, large: 4611686018427387904}}}}
  - {scene.update: {id: 1, patch: {shop: {prices: {small: 0}}}}, error: invalid}
  - play.start: {}
  - play.balance: {add: 9}
  - {play.buy: {shop: 1, item: small}, error: cannot_afford}
  - {play.buy: {shop: 1, item: gold}, error: not_found}
  - play.balance: {add: 1}
  - {play.buy: {shop: 1, item: large, count: 4}, error: cannot_afford}
  - play.buy: {shop: 1, item: small}
    events: [{type: goldChanged, total: 0}, {type: consumableInventoryChanged, item: small, count: 1}]
    no_events: [goldPickedUp, itemPickup]
  - expect: {player: {items: {small: 1}, quick_slots: [null, null, null, null]}}

  - play.balance: {add: 50}
  - play.buy: {shop: 1, item: charm}
    events: [{type: goldChanged, total: 20}, charmAdded]
  - expect: {player: {stats: {attack: 10}, equipped: {accessory: null}}}
  - play.sell: {shop: 1, item: charm}
    result: {gold: 30}
  - play.teleport: {to: [1, 0]}
  - {play.buy: {shop: 1, item: small}, error: blocked}
