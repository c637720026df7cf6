name: weights add exactly, and a transfer that is too heavy moves nothing
steps:
  - item.batch: {items: [{id: feather, properties: {weight: 0.1}}, {id: anvil, properties: {weight: 30}}, {id: note}]}
  - inventory.set: {patch: {limit: {property: weight, max: 0.3}}}
  - {item.upsert: {value: {id: note, properties: {weight: light}}}, error: invalid}
  - scene.add: {value: {id: 1, container: {items: {anvil: 1, feather: 4}}, shop: {prices: {anvil: 1}}}}
  - play.start: {}
  - {play.transfer: {from: "object:1", to: player, item: feather, count: 4}, error: over_limit}
  - {play.give: {item: feather, count: 3}, result: {added: 3}}
  - play.take: {item: feather, count: 3}
  - play.give: {item: feather}
  - play.give: {item: feather}
  - {play.give: {item: feather, count: 2}, result: {added: 1}}
  - {play.give: {item: note, count: 5}, result: {added: 5}}
  - {play.transfer: {from: "object:1", to: player, item: anvil}, error: over_limit}
  - play.balance: {add: 5}
  - {play.buy: {shop: 1, item: anvil}, error: over_limit}
  - expect: {player: {totals: {weight: 0.3}, balances: {gold: 5}}, bags: {"object:1": {anvil: 1, feather: 4}}}

  # Both ends of a transfer between actors are held to the limit.
  - play.join: {actor: rival}
  - play.give: {actor: rival, item: feather}
  - {play.transfer: {from: rival, to: player, item: feather}, error: over_limit}
  - {play.transfer: {from: player, to: rival, item: feather, count: 3}, error: over_limit}
