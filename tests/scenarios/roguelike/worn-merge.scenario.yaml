name: two worn units of a set merge into one, when together they have lost a whole bar
include: [items.yaml]
steps:
  - item.upsert: {value: {id: knife, thrown: {uses: 10}}}
  - scene.add: {value: {health: 1000}}
  - play.start: {}
  - play.give: {item: knife, count: 2}
  - play.transfer: {from: player, to: stash, item: knife}
  - include: hit-and-fetch.yaml
  - include: hit-and-fetch.yaml
  - include: hit-and-fetch.yaml
  - include: hit-and-fetch.yaml
  - play.transfer: {from: player, to: shelf, item: knife}
  - play.transfer: {from: stash, to: player, item: knife}
  - include: hit-and-fetch.yaml
  - include: hit-and-fetch.yaml
  - include: hit-and-fetch.yaml
  - include: hit-and-fetch.yaml
  - include: hit-and-fetch.yaml
  - include: hit-and-fetch.yaml
  - include: hit-and-fetch.yaml
  # 60 and 30, less a thousandth for each of the 11 hits.
  - play.transfer: {from: shelf, to: player, item: knife}
  - expect: {player: {entries: [{count: 1, durability: 89.989}]}}
