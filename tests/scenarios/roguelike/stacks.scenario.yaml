name: split and merge keep state, throw takes one, drop takes all, and a heap is last in, first out
include: [items.yaml]
steps:
  - play.start: {}
  - play.give: {item: ration, count: 5, state: {level: -1, cursed: true}}
  - {play.split: {item: ration, count: 0}, error: invalid}
  - {play.split: {item: ration, count: 5}, error: invalid}
  - {play.split: {item: ration, count: 2}, result: {entry: 2}}
  - play.give: {item: ration}
  - expect: {player: {entries: [{title: Ration -1 x3, cursed: true}, {count: 2, level: -1, cursed: true}, {title: Ration}]}}
  - {play.merge: {entry: 3, with: 1}, error: no_effect}
  - play.merge: {entry: 2, with: 1}
  - play.take: {item: ration}

  - {play.throw: {item: ration, to: [3, 0]}, result: {tick: 1}}
  - expect: {player: {items: {ration: 4}}}
  - play.drop: {item: ration, count: 1}
  - play.give: {item: rock}
  - play.drop: {item: rock}
  - {play.interact: {}, events: [{type: itemPickup, item: rock}]}
  - play.drop: {item: rock}
  - play.drop: {item: ration}
  - {play.interact: {}, events: [{type: itemPickup, item: ration, count: 4}], result: {tick: 7}}
