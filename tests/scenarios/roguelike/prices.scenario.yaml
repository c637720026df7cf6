name: prices rise with depth, and what is known of an item changes what it sells for
include: [items.yaml]
steps:
  - scene.batch:
      objects:
        - {id: 1, shop: {stock: [healing, might], depth: 1}}
        - {id: 6, shop: {stock: [healing], depth: 6}}
        - {id: 11, shop: {stock: [healing], depth: 11}}
  - play.start: {}
  - play.balance: {add: 5000}
  - {play.buy: {shop: 1, item: healing}, result: {gold: 150}}
  - {play.buy: {shop: 6, item: healing}, result: {gold: 300}}
  - {play.buy: {shop: 11, item: healing}, result: {gold: 450}}
  - {play.sell: {shop: 1, item: healing}, result: {gold: 30}}
  - {play.buy: {shop: 1, item: might, count: 2}, result: {gold: 300}}
  - play.identify: {item: might}
  - {play.sell: {shop: 1, item: might}, result: {gold: 50}}

  - play.give: {item: wand, state: {level: 2, cursed: true}}
  - {play.sell: {shop: 1, item: wand}, result: {gold: 75}}
  - play.give: {item: wand, state: {level: 2, identified: true}}
  - {play.sell: {shop: 1, item: wand}, result: {gold: 225}}
  - play.give: {item: wand, state: {level: 2, cursed: true, identified: true}}
  - {play.sell: {shop: 1, item: wand}, result: {gold: 111}}
  - play.give: {item: wand, state: {level: -1, identified: true}}
  - {play.sell: {shop: 1, item: wand}, result: {gold: 37}}
  - play.give: {item: sword, state: {level: 2, identified: true, enchantment: blazing}}
  - {play.sell: {shop: 1, item: sword}, result: {gold: 270}}
