name: a second magnet restarts the time, and an ended one pulls nothing
include: [items.yaml]
steps:
  - inventory.set: {patch: {start: {magnet: 2}}}
  - scene.add: {value: {id: 1, position: [103, 0], pickup: {item: gold}}}
  - play.start: {}
  - play.use: {item: magnet}
  - play.step: {seconds: 5}
  - play.use: {item: magnet}
  - expect: {player: {buffs: {magnet: 200}, items: {magnet: 0}}}
  - play.step: {ticks: 198}
  - play.teleport: {to: [100, 0]}
  - play.step: {ticks: 1}
  - expect: {tick: 299, objects: {"1": {position: [102.7, 0, 0]}}}
  - play.step: {ticks: 1}
  - expect: {objects: {"1": {position: [102.7, 0, 0]}}}

  - play.start: {}
  - play.teleport: {to: [100, 0]}
  - play.use: {item: magnet}
  - play.dispel: {}
  - play.step: {ticks: 1}
  - expect: {player: {buffs: {magnet: 0}}, objects: {"1": {position: [103, 0, 0]}}}
