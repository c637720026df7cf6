name: levels and curses are hidden until learnt, and a cursed item stays on
include: [items.yaml]
steps:
  - scene.add: {value: {id: 1, shop: {}}}
  - play.start: {}
  - play.give: {item: sword, state: {level: 2, cursed: true}}
  - play.give: {item: axe}
  - expect: {player: {entries: [{title: Sword, level_known: false, curse_known: false}, {item: axe}]}}
  - {play.actions: {item: sword}, result: {actions: [equip, drop, throw], default: equip}}
  - {play.equip: {item: sword}, result: {tick: 1}}
  - expect: {player: {stats: {attack: 14}, entries: [{title: Sword, curse_known: true}, {item: axe}]}}
  - {play.unequip: {item: sword}, error: cursed}
  - {play.drop: {item: sword}, error: cursed}
  - {play.throw: {item: sword}, error: cursed}
  - {play.sell: {shop: 1, item: sword}, error: cursed}
  - {play.equip: {item: axe}, error: cursed}
  - {play.actions: {item: sword}, result: {actions: [], default: null}}
  - {play.catalog: {}, result: {seen: {sword: 0, axe: 1}}}
  - {play.identify: {item: sword}, events: [itemIdentified, {type: itemSeen, item: sword}]}
  - play.upgrade: {item: sword}
  - play.degrade: {item: sword}
  - expect: {player: {entries: [{title: Sword +2, cursed: false}, {item: axe}]}}
  - play.curse: {item: sword}
  - play.curse: {item: sword, cursed: false}

  # Worn items take no room, so with a full pack one that comes off is dropped.
  - {play.give: {item: rock, count: 30}, result: {added: 19}}
  - {play.unequip: {slot: weapon}, events: [{type: itemDropped, item: sword}]}
