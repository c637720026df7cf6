name: health is taken if it helps, one a tick, inside a strict cylinder; only mega goes past 100
include: [items.yaml]
steps:
  - play.start: {}
  - play.spawn: {item: large}
  - play.spawn: {item: mega}
  - play.step: {}
  - expect: {player: {health: 200}, ground: {large: 1}}
  - play.step: {seconds: 10}
  - expect: {player: {health: 190}}

  - play.start: {}
  - play.damage: {amount: 90}
  - play.spawn: {item: large, position: [128, 0]}
  - play.spawn: {item: large, position: [0, 0, 48]}
  - play.spawn: {item: large, position: [0, 0, -96]}
  - {play.step: {}, no_events: [itemPickup]}
  - {play.spawn: {item: large, position: [127.9, 0]}, result: {id: 4}}
  - play.spawn: {item: large, position: [0, 0, -95]}
  - {play.step: {}, events: [{type: itemPickup, object: 4}], no_events: [{type: itemPickup, object: 5}]}
  - {play.step: {}, events: [{type: itemPickup, object: 5}]}

  - play.start: {developer: false}
  - {play.spawn: {item: large}, error: locked}
