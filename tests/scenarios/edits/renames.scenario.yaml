name: a rename reaches every user, and is one step
steps:
  - item.upsert: {value: {id: dart, slot: hands, cast: {ammo: dart}}}
  - item.upsert: {value: {id: taken, category: Food}}
  - inventory.set: {patch: {start: {dart: 2}}}
  - loot.upsert: {value: {id: t, entries: [{item: dart}]}}
  - scene.add:
      value: {id: 1, pickup: {item: dart}, door: {key: dart}, shop: {prices: {dart: 3}}, container: {items: {dart: 4}}}
  - {item.rename: {from: dart, to: taken}, error: conflict}
  - {item.rename: {from: dart, to: needle}, result: {users: 4}}
  - item.get: {id: needle}
    result:
      item: {cast: {ammo: needle}}
      usage:
        needle:
          - {kind: setting, id: inventory, path: /start/needle}
          - {kind: item, id: needle, path: /cast/ammo}
          - {kind: loot table, id: t, path: /entries/0/item}
          - {kind: object, id: 1, path: /pickup/item}
          - {path: /container/items/needle}
          - {path: /door/key}
          - {path: /shop/prices/needle}
  - history.undo: {}
    result:
      steps:
        - summary: renamed item "needle" to "dart"; changed the inventory settings (start); changed loot table "t" (entries); changed object 1 (pickup, container, door, shop)
  - {scene.get: {id: 1}, result: {object: {shop: {prices: {dart: 3}}}}}

  - inventory.rename: {kind: slot, from: hands, to: grip}
  - inventory.rename: {kind: category, from: Materials, to: Stuff}
  - {inventory.rename: {kind: category, from: Food, to: Stuff}, error: conflict}
  - inventory.rename: {kind: category, from: Food, to: Stuff, merge: true}
  - item.upsert: {value: {id: new}}
  - item.get: {}
    result: {items: [{slot: grip, category: Stuff}, {id: new, category: Stuff}, {category: Stuff}]}
