name: four damage kinds cause statuses, which run out or are cured
steps:
  - item.upsert: {preset: antidote}
  - inventory.set: {patch: {start: {antidote: 1}}}
  - play.start: {}
  - {play.use: {item: antidote}, error: no_effect}
  - {play.damage: {amount: 1, kind: physical}, no_events: [statusStarted]}
  - {play.damage: {amount: 1, kind: blunt}, no_events: [statusStarted]}
  - {play.damage: {amount: 1, kind: explosive}, no_events: [statusStarted]}

  - play.damage: {amount: 7, kind: fire}
  - expect: {player: {health: 90, statuses: {burning: 300}}}
  - play.step: {seconds: 60}
    events: [{type: damaged, tick: 60, points: 2}, {type: statusEnded, tick: 300}]
  - expect: {player: {health: 80}}

  # Water ends burning, and keeps it off.
  - play.damage: {amount: 0, kind: fire}
  - play.damage: {amount: 0, kind: water}
  - play.damage: {amount: 0, kind: fire}
  - play.damage: {amount: 0, kind: ice}
  - expect: {player: {statuses: {burning: 0, wet: 600, chilled: 300}, stats: {move_speed: 1.5}}}
  - play.use: {item: antidote}
  - expect: {player: {statuses: {wet: 0, chilled: 0}, items: {antidote: 0}}}

  # A shock holds the player for a second.
  - play.damage: {amount: 0, kind: electric}
  - play.move: {to: [3, 0]}
    result: {arrived: true, tick: 3719}
