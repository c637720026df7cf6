# A scenario is a list of protocol commands, with checks. Each runs on its own copy of the project.
name: apples are picked up, and eaten only when they help
project: ../project.json
steps:
  - play.start: {}
  - play.goto: {object: apples}
  # `expect` checks the play state, on the keys you give.
  - expect: {player: {prompt: Pick up Apple}}
  - play.interact: {}
    events: [{type: itemPickup, item: apple, count: 2}]
  # A command that must be refused says with which code.
  - play.use: {item: apple}
    error: no_effect
  - play.damage: {amount: 25}
  - play.use: {item: apple}
  - expect:
      player: {health: 85, items: {apple: 1}}
      ground: {apple: 0}
