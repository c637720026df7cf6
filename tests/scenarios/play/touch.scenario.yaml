name: touch pickups apply only if they help, go to whoever joined first, and respawn on time
steps:
  - rules.set: {profile: arena}
  - item.upsert: {value: {id: kit, heal: 25, consumed: true, respawn_class: health}}
  - scene.batch:
      objects:
        - {id: 1, position: [0.9, 0], pickup: {item: kit}}
        - {id: 2, position: [0, 0, 0.9], pickup: {item: kit}}
        - {id: 3, position: [1, 0], pickup: {item: kit}}
        - {id: 4, position: [0, 0, 1], pickup: {item: kit}}
  - play.start: {}
  - play.join: {actor: rival}
  - {play.step: {ticks: 9}, no_events: [itemPickup]}
  - play.damage: {amount: 60}
  - play.damage: {amount: 60, actor: rival}
  - play.step: {}
    events: [{type: itemPickup, actor: player, object: 1}, {type: itemPickup, actor: rival, object: 2}]
  - {play.step: {ticks: 2499}, no_events: [itemPickup, pickupRespawned]}
  - play.step: {}
    events: [{type: pickupRespawned, object: 1}, {type: itemPickup, actor: player, object: 1}]
  - expect: {tick: 2510, player: {health: 90, items: {kit: 0}}}
