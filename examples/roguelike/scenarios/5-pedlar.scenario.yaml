name: prices rise with depth, and a trinket talks them down
project: ../project.json
steps:
  - play.start: {}
  - play.goto: {object: hoard}
  - play.interact: {}
  - play.goto: {object: pedlar}
  - play.buy: {shop: pedlar, item: biscuit}
    result: {gold: 100}
  - play.buy: {shop: pedlar, item: acorn}
  - play.buy: {shop: pedlar, item: biscuit}
    result: {gold: 90}
