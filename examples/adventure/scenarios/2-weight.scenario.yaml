name: the bag takes 20 kg, and the rest stays where it is
project: ../project.json
steps:
  - play.start: {}
  - play.goto: {object: flour}
  - play.interact: {}
  - expect:
      player: {items: {flour: 8}, totals: {weight: 20}}
      ground: {flour: 2}
  # A transfer is all or nothing.
  - play.goto: {object: chest}
  - play.transfer: {from: "object:chest", to: player, item: vault_key}
    error: over_limit
  - play.goto: {object: trader}
  - play.sell: {shop: trader, item: flour, count: 8}
    result: {gold: 24}
  - expect: {player: {totals: {weight: 0}}}
