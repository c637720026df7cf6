name: a step carries on round a corner, and an unfinished path goes on as time passes
steps:
  - rules.set: {patch: {tick_rate: 1}}
  - play.start: {}
  - {play.move: {path: [[2, 0], [2, 5]], ticks: 0}, result: {tick: 0, arrived: false}}
  - play.step: {}
  - expect: {player: {position: [2, 1, 0], moving: true}}
  - play.step: {ticks: 1000000}
  - expect: {tick: 1000001, player: {position: [2, 5, 0], moving: false}}
  - {play.move: {to: [2, 5]}, result: {tick: 1000001, arrived: true}}
  - {play.step: {seconds: 1.5}, result: {tick: 1000003}}
  - {play.step: {ticks: 10000001}, error: too_large}
  - {play.move: {}, error: invalid}
  - play.stat: {stat: move_speed, value: 0}
  - {play.move: {to: [0, 0]}, result: {arrived: false, tick: 1000003}}
