name: a deck deals exactly its weights and refills, or hands over when it is empty
include: [items.yaml]
steps:
  - loot.upsert:
      value: {id: potions, rolls: 30, deck: {}, entries: [{item: healing, weight: 6}, {item: seed}, {item: ration, weight: 23}]}
  - loot.upsert: {value: {id: rings, entries: [{item: ring}]}}
  - loot.upsert: {value: {id: artifacts, deck: {then: rings}, entries: [{item: cloak}, {item: sandals}]}}
  - loot.upsert: {value: {id: chest, rolls: 2, entries: [{table: artifacts}]}}
  - loot.upsert: {value: {id: loop, entries: [{table: loop}]}}
  - play.start: {}
  - {play.loot: {table: potions}, result: {dropped: {healing: 6, seed: 1, might: 0}}}
  - {play.loot: {table: potions}, result: {dropped: {healing: 6, seed: 1}}}
  - {play.loot: {table: chest}, result: {dropped: {cloak: 1, sandals: 1}}}
  - {play.loot: {table: chest}, result: {dropped: {ring: 2}}}
  - {play.loot: {table: loop}, error: too_large}
