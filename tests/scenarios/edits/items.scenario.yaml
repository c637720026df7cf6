name: an item starts from its defaults, a preset or itself, and lists page by id
steps:
  - item.upsert: {value: {id: "7"}}
  - item.get: {id: "7"}
    result:
      item: {name: "7", category: Materials, stack: 99, value: 0, icon: package, heal: 0, consumed: false, slot: null, cast: null}
  - item.upsert: {value: {id: "007", value: 5, cast: {}}}
  - item.upsert: {value: {id: "007", stack: 1000000000}}
  - item.get: {id: "007"}
    result: {item: {value: 5, cast: {kind: fire, amount: 12, radius: 1.5, range: 20, cooldown: 0.6, terrain: none, terrain_depth: 0.5}}}
  - item.upsert: {preset: potion, value: {id: "007", heal: 15}}
  - {item.get: {id: "007"}, result: {item: {heal: 15, category: Potions, stack: 99, cast: null}}}
  - {item.get: {id: potion}, error: not_found}
  - {item.upsert: {preset: poiton}, error: invalid}
  - {item.upsert: {value: {id: x, heal: 100001}}, error: invalid}
  - {item.upsert: {value: {id: x, cast: {radius: 31}}}, error: invalid}
  - {item.upsert: {value: {id: x, resist: {fire: 11}}}, error: invalid}

  - {item.batch: {items: [{id: "7"}, {id: "007", heal: 1}, {id: z}]}, result: {created: 1, updated: 1, unchanged: 1}}
  - {item.get: {limit: 2, fields: [name]}, result: {items: [{id: "007"}, {id: "7"}], next: "7"}}
  - {item.get: {limit: 2, after: "7"}, result: {items: [{id: z}], next: null}}
  - {item.get: {category: Potions}, result: {items: [{id: "007"}]}}
  - {item.get: {search: HEALTH}, result: {items: [{id: "007"}]}}

  - item.upsert: {value: {id: z, icon: flask, color: "#ff8800", description: Orange}}
  - {item.get: {id: z}, result: {item: {icon: flask, color: "#ff8800", description: Orange}}}
  - {inventory.get: {}, result: {enabled: true, status_bar: true, key: Tab, capacity: 0, limit: null}}
  - {inventory.set: {patch: {status_bar: false}}, result: {status_bar: false}}
