name: a cursed blade stays on until a spell unbinds it
project: ../project.json
steps:
  - play.start: {}
  - play.goto: {object: blade}
  - play.interact: {}
  - play.equip: {item: falchion}
  - play.unequip: {slot: weapon}
    error: cursed
  - play.goto: {object: scrolls}
  - play.interact: {}
  # Reading an unknown scroll shows what it is, for the rest of the game.
  - play.use: {item: insight, target: falchion}
  - expect: {player: {entries: [{item: biscuit}, {title: Falchion +1}, {title: Scroll of Insight x2}]}}
  - play.scrap: {item: insight}
    result: {energy: 6}
  - play.craft: {recipe: spell}
  - play.use: {item: unbinding, target: falchion}
  - play.unequip: {slot: weapon}
  - expect: {player: {equipped: {weapon: null}, items: {unbinding: 3}}}
