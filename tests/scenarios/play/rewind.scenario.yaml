name: rewinding goes back into the middle of a walk
steps:
  - item.upsert: {preset: gem}
  - scene.add: {value: {position: [3, 0], pickup: {item: gem}}}
  - play.start: {}
  - play.move: {to: [3, 0]}
  - play.interact: {}
  - {play.rewind: {tick: 61}, error: invalid}
  - play.rewind: {tick: 20}
  - expect: {tick: 20, player: {position: [1, 0, 0], moving: true, items: {gem: 0}}, ground: {gem: 1}}
  - play.step: {ticks: 10}
  - play.rewind: {tick: 25}
  - expect: {player: {position: [1.25, 0, 0]}}
