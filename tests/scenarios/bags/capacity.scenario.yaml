name: capacity counts different items, or entries where stacks are many, and unlike units do not merge
steps:
  - item.batch: {items: [{id: ore, stack: 5}, {id: gem}, {id: dart}]}
  - inventory.set: {patch: {capacity: 2}}
  - play.start: {}
  - {play.give: {item: ore, count: 9}, result: {added: 5}}
  - play.give: {item: dart, count: 2}
  - {play.give: {item: gem}, result: {added: 0}}
  - play.give: {item: dart, state: {level: 1}}
  - play.transfer: {from: player, to: stash, item: dart, count: 3}
  - play.transfer: {from: stash, to: player, item: dart, count: 3}
  - expect: {player: {entries: [{item: ore}, {count: 2, level: 0}, {count: 1, level: 1}]}}

  - rules.set: {patch: {stacks: many}}
  - play.start: {}
  - {play.give: {item: ore, count: 7}, result: {added: 7}}
  - {play.give: {item: ore, state: {level: 1}}, result: {added: 0}}
  - {play.give: {item: ore, count: 7}, result: {added: 3}}
  - play.drop: {item: ore}
  - expect: {player: {items: {ore: 5}}, ground: {ore: 5}}
