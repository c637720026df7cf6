name: a pouch hides no weight, a swap checks both sides, and no bag goes inside itself
steps:
  - item.batch:
      items:
        - {id: purse, bag: {limit: 4}}
        - {id: sack, bag: {}}
        - {id: crate, bag: {}}
        - {id: light, properties: {weight: 1}}
        - {id: medium, properties: {weight: 4}}
        - {id: heavy, properties: {weight: 6}}
  - inventory.set: {patch: {limit: {property: weight, max: 11}}}
  - play.start: {}
  - play.give: {item: purse}
  - play.give: {item: light}
  - play.give: {item: heavy}
  - play.give: {item: medium}
  - play.transfer: {from: player, to: "bag:1", item: light}
  - {play.swap: {item: light, with: heavy}, error: over_limit}
  - {play.swap: {item: heavy, with: light}, error: over_limit}
  - play.swap: {item: light, with: medium}
  - expect: {player: {totals: {weight: 11}}, bags: {"bag:1": {medium: 1, light: 0}}}
  - play.spawn: {item: light}
  - {play.interact: {}, error: over_limit}

  # A full pouch weighs what is in it when it is picked up again.
  - play.transfer: {from: player, to: stash, item: purse}
  - play.interact: {}
  - {play.transfer: {from: stash, to: player, item: purse}, error: over_limit}

  - play.give: {item: crate}
  - play.give: {item: sack}
  - play.transfer: {from: player, to: "bag:2", item: sack}
  - {play.transfer: {from: player, to: "bag:3", item: crate}, error: invalid}
  - expect: {player: {items: {crate: 1, sack: 1}}, bags: {"bag:2": {sack: 1}}}
