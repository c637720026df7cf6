name: resin comes from a wand's level, raises another's, and gives no level back
include: [items.yaml]
steps:
  - play.start: {}
  - play.give: {item: wand, state: {level: 2}}
  - play.balance: {currency: energy, add: 4}
  - {play.craft: {recipe: resin}, error: not_owned}
  - play.curse: {item: wand, cursed: false}
  - {play.craft: {recipe: resin}, error: cannot_afford}
  - play.balance: {currency: energy, add: 1}
  - {play.preview: {}, result: {recipes: {resin: {possible: true, energy: 5, entries: [1], outputs: {resin: 2}}}}}
  - {play.craft: {recipe: resin}, result: {made: {resin: 6}}}
  - expect: {player: {items: {wand: 0}, balances: {energy: 0}}}

  - play.give: {item: resin}
  - play.give: {item: wand}
  - {play.use: {item: resin, target: wand}, error: no_effect}
  - play.identify: {item: wand}
  - {play.use: {item: resin, target: wand}, events: [{type: inventoryChanged, count: 6}]}
  - {play.use: {item: resin, target: wand}, events: [{type: inventoryChanged, count: 4}]}
  - {play.use: {item: resin, target: wand}, events: [{type: inventoryChanged, count: 1}]}
  - {play.use: {item: resin, target: wand}, error: no_effect}
  - expect: {player: {entries: [{item: resin}, {title: Wand +3, charges: 5, max_charges: 5}]}}
  - {play.catalog: {}, result: {uses: {resin: 6}}}
  - play.balance: {currency: energy, add: 5}
  - {play.craft: {recipe: resin}, result: {made: {resin: 2}}}

  - play.give: {item: might, count: 2}
  - {play.scrap: {item: might}, result: {energy: 6}}
  - {play.scrap: {item: might}, result: {energy: 10}}
  - {play.scrap: {item: resin}, error: no_effect}
