name: an alternating pickup sits out a round, and keeps its first delay when it returns
include: [items.yaml]
steps:
  - rules.set: {patch: {respawn: {mode: alternating}}}
  - scene.add: {value: {id: 1, pickup: {item: yellow}}}
  - play.start: {}
  - {play.step: {seconds: 100}, events: [{type: itemPickup, tick: 1875}]}
  - play.teleport: {to: [900, 0]}
  - play.round: {}
  - {play.step: {seconds: 100}, no_events: [pickupRespawned]}
  - play.round: {}
  - {play.step: {seconds: 100}, events: [{type: pickupRespawned, tick: 26875}]}
  - {play.ledger: {}, result: {balanced: true}}
