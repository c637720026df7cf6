name: seeds become a potion, and the potion an exotic one
project: ../project.json
steps:
  - play.start: {}
  - play.goto: {object: seeds}
  - play.interact: {}
  - play.craft: {recipe: brew}
  - play.preview: {recipe: exotic_potion}
    result: {recipes: {exotic_potion: {possible: false, energy: 4, outputs: {aegis: 1}}}}
  - play.scrap: {item: thornseed, count: 2}
  - play.craft: {recipe: exotic_potion}
    events: [{type: badgeEarned, name: taster}]
  - expect: {player: {items: {thornseed: 1, mending: 0, aegis: 1}, balances: {energy: 0}}}
