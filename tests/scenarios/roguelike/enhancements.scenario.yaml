name: curses lift as an item's terms say, and a higher level takes more units to boost
include: [items.yaml]
steps:
  - item.batch:
      items:
        - {id: stubborn, upgrade: {uncurse: 0}}
        - {id: willing, upgrade: {uncurse: 1}}
        - {id: salt, enhance: {does: uncurse}}
  - play.start: {}
  - play.give: {item: stubborn, state: {cursed: true}}
  - play.give: {item: willing, state: {cursed: true}}
  - play.upgrade: {item: stubborn}
  - play.upgrade: {item: willing}
  - expect: {player: {entries: [{level: 1, cursed: true}, {level: 1, cursed: false}]}}

  - play.give: {item: salt, count: 2}
  - play.use: {item: salt, target: stubborn}
  - {play.use: {item: salt, target: willing}, error: no_effect}
  - expect: {player: {entries: [{level: 1, cursed: false}, {item: willing}, {item: salt, count: 1}]}}

  # Resin takes one unit, and one more for each level that the wand has already.
  - play.start: {}
  - play.give: {item: wand, state: {identified: true}}
  - play.give: {item: resin, count: 5}
  - play.use: {item: resin, target: wand}
  - expect: {player: {items: {resin: 4}}}
  - play.use: {item: resin, target: wand}
  - expect: {player: {items: {resin: 2}}}
  - {play.use: {item: resin, target: wand}, error: not_owned}
  - expect: {player: {entries: [{item: wand, level: 2}, {item: resin, count: 2}]}}
