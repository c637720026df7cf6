name: a recipe finds a way to meet all its tests, and is all or nothing
include: [items.yaml]
steps:
  - recipe.upsert: {value: {id: stew, ingredients: [{category: Seeds}], inputs: {seed: 1, gold: 3}, outputs: {rock: 21}}}
  - {item.remove: {id: seed}, error: in_use}
  - {recipe.upsert: {value: {id: bad, outputs: {rock: 1}, per_level: {rock: 1}}}, error: invalid}
  - inventory.set: {patch: {start: {seed: 1, thorn: 1, gold: 3}}}
  - play.start: {}
  - {play.craft: {recipe: stew}, error: bag_full}
  - expect: {player: {items: {seed: 1, thorn: 1}, balances: {gold: 3}}}
  - recipe.upsert: {value: {id: stew, outputs: {rock: 20}}}
  - play.start: {}
  - {play.craft: {recipe: stew, entries: [1]}, error: not_owned}
  - {play.craft: {recipe: stew}, events: [{type: crafted, name: stew}]}
  - expect: {player: {items: {seed: 0, thorn: 0, rock: 20}, balances: {gold: 0}}}
  - recipe.remove: {id: stew}
  - {recipe.get: {}, result: {recipes: [{id: resin}]}}
