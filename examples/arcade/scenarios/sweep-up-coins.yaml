# Shared set-up: drink the lodestone brew between the two piles of coins.
project: ../project.json
steps:
  - play.start: {seed: 3}
  - play.goto: {object: lodestone}
  - play.key: {key: E}
  - play.key: {key: Q}
  - play.step: {seconds: 1}
