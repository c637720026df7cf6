# A scenario can change the rules for itself.
name: in round mode nothing is back until the next round
project: ../project.json
steps:
  - rules.set: {patch: {respawn: {mode: round}}}
  - play.start: {}
  - play.goto: {object: shells}
  - play.teleport: {to: [0, 0]}
  - play.step: {seconds: 600}
  - expect: {ground: {shell: 0, vest: 1}}
  - play.round: {}
  - expect: {round: 2, ground: {shell: 5, vest: 0}}
