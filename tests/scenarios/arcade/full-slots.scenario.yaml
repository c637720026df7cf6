name: with every slot taken, new stock waits in the bag until it is assigned
include: [items.yaml]
steps:
  - inventory.set: {patch: {start: {large: 1, medium: 1, shield: 1, small: 3}}}
  - scene.add: {value: {pickup: {item: magnet, count: 2}}}
  - play.start: {}
  - play.key: {key: E}
  - expect: {player: {items: {magnet: 2}, quick_slots: [large, medium, shield, small]}}
  - play.equip: {item: magnet, slot: 3}
  - play.key: {key: Tab}
  - play.key: {key: Tab}
  - play.key: {key: Tab}
    events: [{type: selectedConsumableChanged, item: magnet, index: 3}]
  - play.key: {key: Q}
  - expect: {player: {items: {magnet: 1, small: 3}, buffs: {magnet: 200}}}
