name: a weight limit, a magnet, respawns, a pouch and a recipe work together for two actors
steps:
  - rules.set: {patch: {tick_rate: 10, respawn: {mode: timed, seconds: {plant: 5}}}}
  - item.upsert: {preset: magnet_potion, value: {buff: {seconds: 60}}}
  - item.batch:
      items:
        - {id: berry, category: Food, consumed: true, respawn_class: plant, properties: {weight: 0.4}}
        - {id: basket, bag: {categories: [Food]}, properties: {weight: 0.2}}
        - {id: jam, properties: {weight: 0.3}}
  - recipe.upsert: {value: {id: jam, inputs: {berry: 3}, outputs: {jam: 1}}}
  - inventory.set: {patch: {start: {basket: 1, magnet_potion: 1}, limit: {property: weight, max: 1.4}}}
  - scene.add: {value: {id: 1, position: [3, 0], pickup: {item: berry, count: 2}}}
  - play.start: {}
  - play.join: {actor: rival, position: [20, 0]}
  - play.use: {item: magnet_potion}
  - play.step: {seconds: 20}
    events: [{type: itemPickup, count: 2}, pickupRespawned, {type: itemPickup, count: 1}]
  - expect: {player: {totals: {weight: 1.4}}, bags: {"bag:1": {berry: 3}}, ground: {berry: 1}}
  - play.goto: {actor: rival, object: 1}
  - play.interact: {actor: rival}
  - play.craft: {recipe: jam}
  - {play.transfer: {from: rival, to: player, item: basket}}
  - expect: {player: {items: {jam: 1, berry: 1, basket: 2}, totals: {weight: 1.1}}, actors: {rival: {totals: {weight: 0}}}}
  - {play.ledger: {}, result: {balanced: true, items: {berry: {sources: {start: 2, respawn: 2}, sinks: {craft: 3}}}}}
