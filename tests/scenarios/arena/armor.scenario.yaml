name: plates mend a broken one first, armour takes half of a hit, and full armour leaves it lying
include: [items.yaml]
steps:
  - play.start: {}
  - play.spawn: {item: padding}
  - play.step: {}
  - play.save: {name: s}
  - play.spawn: {item: green}
  - {play.step: {}, events: [{type: armorChanged, points: 75}]}
  - play.load: {name: s}
  - play.spawn: {item: shard}
  - {play.step: {}, events: [{type: armorChanged, points: 63}]}
  - play.load: {name: s}
  - play.spawn: {item: yellow}
  - play.spawn: {item: shard}
  - play.step: {ticks: 5}
  - expect: {player: {armor: 100}, ground: {shard: 1}}
  - play.damage: {amount: 40}
  - expect: {player: {armor: 80, health: 80}}
