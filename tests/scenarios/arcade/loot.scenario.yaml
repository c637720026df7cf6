name: loot drops stacks for stackables and one object for each charm
include: [items.yaml]
steps:
  - loot.upsert: {value: {id: charms, entries: [{item: charm, min: 3}]}}
  - loot.upsert: {value: {id: coins, entries: [{item: gold, min: 3}]}}
  - {loot.upsert: {value: {id: bad, entries: [{item: gold, min: 3, max: 2}]}}, error: invalid}
  - {loot.upsert: {value: {id: bad}}, error: invalid}
  - scene.add: {value: {id: 1, position: [5, 0], health: 10, loot: coins}}
  - {loot.remove: {id: coins}, error: in_use}
  - play.start: {}
  - play.loot: {table: charms, position: [9, 9]}
    result: {dropped: {charm: 3}}
    events: [{type: lootDropped, object: 2, count: 1}, {type: lootDropped, object: 3}, {type: lootDropped, object: 4}]
  - play.damage: {object: 1, amount: 9}
    no_events: [lootDropped]
  - play.damage: {object: 1, amount: 9}
    result: {lost: 1}
    events: [defeated, {type: lootDropped, object: 5, count: 3}]
    no_events: [{type: lootDropped, count: 1}]
  - play.damage: {object: 1, amount: 9}
    no_events: [lootDropped]
  - expect: {objects: {"1": {active: false}}, ground: {gold: 3, charm: 3}}
