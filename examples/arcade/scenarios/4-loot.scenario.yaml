# The seed decides every drop, so this plays the same on every run.
name: the beetle drops loot, and the gate leads on
project: ../project.json
steps:
  - play.start: {seed: 3}
  - play.damage: {object: beetle, amount: 20}
    events: [{type: defeated, object: 7}, {type: lootDropped}]
  - play.goto: {object: gate}
  - play.key: {key: E}
    events: [{type: sceneChanged, name: den}]
  - expect: {ground: {coin: 100}, player: {position: [0, 0, 0]}}
