name: a set shares one bar of durability, upgrades as one, and loses its strays
include: [items.yaml]
steps:
  - scene.add: {value: {health: 1000}}
  - play.start: {}
  - play.give: {item: knife, count: 3}
  - include: hit-and-fetch.yaml
  - include: hit-and-fetch.yaml
  - include: hit-and-fetch.yaml
  - include: hit-and-fetch.yaml
  - include: hit-and-fetch.yaml
  - include: hit-and-fetch.yaml
  - include: hit-and-fetch.yaml
  - expect: {player: {entries: [{count: 3, durability: 12.493}]}}
  - {play.throw: {item: knife, to: [0, 0]}, events: [itemBroke]}
  - expect: {player: {entries: [{count: 2, durability: 100}]}}

  # A miss is free, and what lies about when the set is upgraded vanishes when picked up.
  - play.throw: {item: knife, to: [5, 0]}
  - play.upgrade: {item: knife}
  - play.teleport: {to: [5, 0]}
  - play.interact: {}
  - expect: {player: {entries: [{title: Knife +1 x3}]}, ground: {knife: 0}}
  - play.teleport: {to: [0, 0]}
  - include: hit-and-fetch.yaml
  - expect: {player: {entries: [{durability: 91.665667}]}}

  # Another set, or another level, is another stack.
  - play.give: {item: knife}
  - play.give: {item: knife, state: {level: 1}}
  - expect: {player: {entries: [{set: 1}, {set: 2, level: 0}, {set: 3, level: 1}]}}
