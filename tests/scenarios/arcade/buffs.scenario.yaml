name: buffs multiply after bonuses, restart on reuse, and are over on their last tick
include: [items.yaml]
steps:
  - inventory.set: {patch: {start: {shield: 1, strength: 2, speed: 1, slow: 1}}}
  - scene.add: {value: {pickup: {item: charm}}}
  - play.start: {}
  - play.use: {item: shield}
  - play.step: {ticks: 159}
  - play.damage: {amount: 30, kind: fire}
  - expect: {player: {health: 100, statuses: {burning: 0}}}
  - play.step: {ticks: 1}
  - play.damage: {amount: 30}
  - expect: {player: {health: 70}}

  - play.start: {}
  - play.use: {item: strength}
  - expect: {player: {stats: {attack: 15}}}
  - play.key: {key: E}
  - expect: {player: {stats: {attack: 30}}}
  - play.step: {seconds: 4}
  - play.use: {item: strength}
  - play.step: {seconds: 4}
  - expect: {player: {stats: {attack: 30}, buffs: {strength: 80}, items: {strength: 0}}}
  - play.step: {seconds: 4}
    events: [{type: buffEnded, tick: 240}]
  - expect: {player: {stats: {attack: 20}}}

  - play.stat: {stat: move_speed, value: 4}
  - play.use: {item: slow}
  - play.use: {item: speed}
  - expect: {player: {stats: {move_speed: 3}}}
  - play.stat: {stat: move_speed, value: 6}
  - play.move: {to: [100, 0], ticks: 20}
  - expect: {player: {stats: {move_speed: 4.5}, position: [4.5, 0, 0]}}
  - play.step: {seconds: 7}
  - expect: {player: {stats: {move_speed: 3}}}
