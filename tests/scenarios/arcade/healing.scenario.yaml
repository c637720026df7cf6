name: healing is capped, and is refused at no cost when it cannot help
include: [items.yaml]
steps:
  - inventory.set: {patch: {start: {medium: 1, large: 1, shield: 3}}}
  - scene.add: {value: {pickup: {item: small, count: 2}}}
  - play.start: {}
  - play.damage: {amount: 50}
  - play.key: {key: E}
  - expect: {player: {health: 50, items: {small: 2}}}
  - play.use: {item: small}
  - expect: {player: {health: 75, items: {small: 1}}}

  - play.start: {}
  - play.key: {key: E}
  - {play.use: {item: small}, error: no_effect}
  - {play.use: {item: medium}, error: no_effect}
  - {play.use: {item: large}, error: no_effect}
  - play.damage: {amount: 10}
  - play.use: {item: small}
  - {play.use: {item: small}, error: no_effect}
  - expect: {player: {health: 100, items: {small: 1, medium: 1, large: 1}}}

  - play.damage: {amount: 90}
  - play.use: {item: medium}
  - expect: {player: {health: 60}}
  - play.use: {item: large}
  - expect: {player: {health: 100}}

  - play.damage: {amount: 500}
    events: [{type: damaged, points: 100}, defeated]
  - {play.use: {item: shield}, error: blocked}
  - expect: {player: {health: 0, items: {shield: 3}}}
