name: charms are separate, count once each while worn, and vanish when dropped
include: [items.yaml]
steps:
  - rules.set: {patch: {player: {stats: {attack: 20}}}}
  - scene.add: {value: {pickup: {item: charm, count: 2}}}
  - play.start: {}
  - play.key: {key: E}
  - play.equip: {entry: 1}
    no_events: [itemEquipped]
  - expect: {player: {stats: {attack: 40}, entries: [{count: 1, worn: true}, {count: 1, worn: true}]}}
  - play.unequip: {entry: 1}
  - play.unequip: {entry: 1}
  - expect: {player: {stats: {attack: 30}}}
  - play.unequip: {item: charm}
  - expect: {player: {stats: {attack: 20}, items: {charm: 2}}}

  - rules.set: {patch: {player: {stats: {attack: 8}}}}
  - scene.update: {id: 1, patch: {pickup: {count: 1}}}
  - play.start: {}
  - play.key: {key: E}
  - expect: {player: {stats: {attack: 18}}}
  - play.drop: {item: charm}
    events: [itemUnequipped, {type: charmRemoved, item: charm}]
  - expect: {player: {stats: {attack: 8}, items: {charm: 0}}, ground: {charm: 0}}
