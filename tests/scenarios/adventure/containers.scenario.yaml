name: a container opens in reach, holds its capacity, and spills when it is broken
steps:
  - item.upsert: {preset: gold}
  - item.batch: {items: [{id: ore}, {id: gem}]}
  - {scene.add: {value: {container: {capacity: 1, items: {ore: 1, gem: 1}}}}, error: invalid}
  - scene.add: {value: {id: 7, name: Crate, position: [3, 0], health: 5, container: {capacity: 2, items: {ore: 150, gold: 9}}}}
  - play.start: {}
  - play.give: {item: gem}
  - {play.transfer: {from: "object:7", to: player, item: ore}, error: blocked}
  - play.goto: {object: Crate}
  - expect: {player: {prompt: Open}, bags: {"object:7": {ore: 150}}}
  - play.interact: {}
  - expect: {player: {container: {bag: "object:7", title: Crate}}, objects: {"7": {open: true}}}
  - {play.transfer: {from: player, to: "object:7", item: gem}, error: bag_full}
  - {play.transfer: {from: "object:7", to: player, item: gold, count: 10}, error: not_owned}
  - {play.transfer: {from: "object:7", to: "object:7", item: gold}, error: invalid}
  - play.transfer: {from: "object:7", to: player, item: gold, count: 9}
  - play.transfer: {from: player, to: "object:7", item: gem}
  - play.move: {to: [0, 0]}
    events: [containerClosed]

  # A named bag needs no reach.
  - play.transfer: {from: player, to: stash, item: gold, count: 4}
  - play.damage: {object: 7, amount: 5}
  - expect: {player: {balances: {gold: 5}}, bags: {stash: {gold: 4}, "object:7": {ore: 0}}, ground: {ore: 150, gem: 1}}
  - {play.take: {bag: "object:7", item: ore}, error: blocked}
