name: money is paid as part of a move, and the ledger accounts for each currency
include: [items.yaml]
steps:
  - rules.set: {patch: {player: {balances: {gold: 10}}}}
  - scene.add: {value: {id: 1, shop: {prices: {healing: 7, rock: 1}}}}
  - play.start: {}
  - play.balance: {add: 90}
  - play.buy: {shop: 1, item: healing, count: 3}
    events:
      - {type: goldChanged, change: -21, total: 79}
      - {type: consumableInventoryChanged, item: healing, count: 3}
      - {type: itemBought, actor: player, object: 1, item: healing, count: 3, amount: 21}
  - play.identify: {item: healing}
  - play.sell: {shop: 1, item: healing, count: 2}
    events:
      - {type: consumableInventoryChanged, item: healing, count: 1}
      - {type: goldChanged, change: 60, total: 139}
      - {type: itemSold, actor: player, object: 1, item: healing, count: 2, amount: 60}

  # A purchase that is too dear, or does not fit, costs nothing.
  - {play.buy: {shop: 1, item: healing, count: 20}, error: cannot_afford}
  - {play.buy: {shop: 1, item: rock, count: 30}, error: bag_full}
  - expect: {player: {balances: {gold: 139}, items: {rock: 0}}}

  - play.give: {item: seed, count: 5}
  - play.scrap: {item: seed, count: 4}
    events:
      - {type: inventoryChanged, item: seed, count: 1}
      - {type: balanceChanged, name: energy, change: 8, total: 8}
      - {type: itemScrapped, actor: player, item: seed, count: 4, amount: 8}
  - play.give: {item: wand, state: {identified: true}}
  - play.craft: {recipe: resin}
  - play.give: {item: gold, count: 4}
  - play.balance: {add: -1000}
  - play.join: {actor: rival}
    events: [{type: actorJoined, actor: rival}]
  - play.ledger: {}
    result:
      balanced: true
      currencies:
        gold: {sources: {start: 20, give: 94, sell: 60}, sinks: {buy: 21, take: 143}, held: 10}
        energy: {sources: {scrap: 8}, sinks: {craft: 5}, held: 3}

  # A sale whose income the balance cannot hold leaves the item in the bag.
  - play.balance: {add: 9223372036854775800}
  - {play.balance: {add: 8}, error: over_limit}
  - {play.sell: {shop: 1, item: healing}, error: over_limit}
  - expect: {player: {items: {healing: 1}}}

  # Only play.take removes a cursed item that is worn.
  - play.give: {item: sword, state: {cursed: true}}
  - play.equip: {item: sword}
  - {play.take: {item: sword}, result: {taken: 1}}
