name: the key opens the vault
project: satchel.yaml
steps:
  - play.start: {}
  - {play.goto: {object: stairs}, error: blocked}
  - play.goto: {object: key}
  - play.interact: {}
  - play.goto: {object: vault door}
  - play.interact: {}
  - {play.goto: {object: stairs}, result: {arrived: true}}
  - expect: {player: {items: {vault_key: 1}}}
