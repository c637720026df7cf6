# Shared set-up. Its name lacks ".scenario", so `satchel test` runs it only where it is included.
project: ../project.json
steps:
  - play.start: {seed: 1}
  - play.goto: {object: purse}
  - play.interact: {}
  - play.goto: {object: trader}
  - play.buy: {shop: trader, item: torch}
  - play.equip: {item: torch}
  - play.goto: {object: chest}
  - play.transfer: {from: "object:chest", to: player, item: vault_key}
  - play.goto: {object: vault_door}
  - play.interact: {}
