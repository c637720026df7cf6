name: the ledger is found, saved, and handed in
include: [open-the-vault.yaml]
steps:
  - play.damage: {object: brambles, amount: 10}
  - play.goto: {object: stairs}
  - play.interact: {}
  - play.goto: {object: ledger}
  - play.interact: {}
  # `script` is the table that world.lua keeps in `state`.
  - expect: {scene: cellar, script: {quest: found}}
  - play.save: {name: cellar}
  - play.start: {}
  - play.load: {name: cellar}
  - play.goto: {object: ladder}
  - play.interact: {}
  - play.goto: {object: trader}
  - play.interact: {}
  - expect:
      script: {quest: done}
      player: {balances: {gold: 130}, container: {title: Free samples}}
      bags: {stall: {bread: 1}}
