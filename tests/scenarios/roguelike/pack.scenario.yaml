name: a full pack still takes a matching stack or a pouch, and a pouch draws in what it takes
include: [items.yaml]
steps:
  - play.start: {}
  - play.give: {item: rock, count: 16}
  - play.give: {item: healing}
  - play.give: {item: seed, count: 100}
  - play.give: {item: thorn}
  - play.spawn: {item: sword}
  - {play.interact: {}, error: bag_full}
  - play.spawn: {item: healing}
  - play.interact: {}
  - play.spawn: {item: pouch}
  - play.interact: {}
  - expect: {tick: 2, player: {items: {healing: 2, seed: 100}}, bags: {"bag:1": {seed: 100, thorn: 1}}}
  - {play.give: {item: rock, count: 9}, result: {added: 3}}
  - {play.give: {item: seed, count: 500}, result: {added: 500}}
  - {play.transfer: {from: player, to: "bag:1", item: rock}, error: invalid}

  # It leaves with its contents, and cannot be destroyed while it has any.
  - {play.take: {item: pouch}, error: blocked}
  - play.drop: {item: pouch}
  - expect: {player: {items: {seed: 0}}}
  - {play.transfer: {from: "bag:1", to: player, item: seed}, error: blocked}
  - play.interact: {}
  - expect: {player: {items: {seed: 600}}}
