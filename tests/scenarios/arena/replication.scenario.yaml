name: a follower gets numbered events, or a snapshot when it joins late or falls behind
include: [items.yaml]
steps:
  - scene.batch: {objects: [{id: 1, pickup: {item: bolt}}, {id: 2, position: [900, 0], pickup: {item: three}}]}
  - play.start: {}
  - play.step: {}
  - play.snapshot: {}
    result: {cursor: 0, events: [], pickups: [{id: 2, position: [900, 0, 0]}], assets: {three: {hover: 30, bob: 5, glow: red}}}
  - play.audit: {active: [1]}
    result: {agrees: false, missing: [2], phantom: [1]}
  - {play.audit: {active: [2]}, result: {agrees: true}}

  - play.teleport: {to: [500, 0]}
  - {play.spawn: {item: bolt}, dry_run: true}
  - play.step: {seconds: 15, events: false}
  - {play.events: {cursor: 0}, result: {cursor: 1, snapshot: null, events: [{type: pickupRespawned, number: 1}]}}
  - {play.events: {cursor: 1}, result: {cursor: 1, events: []}}

  # More events than the feed keeps.
  - loot.upsert: {value: {id: heap, rolls: 6000, entries: [{item: bolt}]}}
  - play.save: {name: s}
  - play.load: {name: s}
  - {play.events: {cursor: 1}, result: {cursor: 2, events: [], snapshot: {scene: main}}}
  - play.loot: {table: heap, position: [0, 900], events: false}
  - {play.events: {cursor: 2}, result: {cursor: 12002, events: [], snapshot: {scene: main}}}
