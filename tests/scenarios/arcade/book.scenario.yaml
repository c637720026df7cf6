name: while the book is open, Q and E turn pages and slots can be assigned
include: [items.yaml]
steps:
  - inventory.set: {patch: {start: {vial: 1}}}
  - scene.add: {value: {pickup: {item: small}}}
  - play.start: {}
  - play.key: {key: I}
  - play.key: {key: E}
    events: [{type: pageTurned, index: 1}]
  - play.key: {key: Q}
  - play.key: {key: Q}
  - play.equip: {item: vial, slot: 2}
  - expect:
      player: {inventory_open: true, page: 7, items: {vial: 1, small: 0}, quick_slots: [null, null, vial, null]}
  - play.key: {key: I}
  - play.key: {key: E}
  - expect: {player: {inventory_open: false, items: {small: 1}}}

  - inventory.set: {patch: {enabled: false}}
  - play.start: {}
  - play.key: {key: I}
  - expect: {player: {inventory_open: false}}
