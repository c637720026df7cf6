name: gold is a balance that stops at 0 and never wraps
include: [items.yaml]
steps:
  - scene.add: {value: {pickup: {item: gold, count: 25}}}
  - play.start: {}
  - play.balance: {add: -5}
    no_events: [goldChanged]
  - play.key: {key: E}
    events: [{type: goldChanged, total: 25}, {type: goldPickedUp, amount: 25}]
  - expect: {player: {balances: {gold: 25}, items: {gold: 0}}}
  - play.balance: {add: 75}
  - play.balance: {add: -500}
    events: [{type: goldChanged, total: 0}]
  - play.balance: {add: 100}
    no_events: [goldPickedUp]
  - play.balance: {add: -20}
  - expect: {player: {balances: {gold: 80}}}
  - play.drop: {item: gold, count: 30}
  - expect: {player: {balances: {gold: 50}}, ground: {gold: 0}}
  - {play.balance: {add: 9223372036854775807}, error: over_limit}
  - play.give: {item: gold, count: 9223372036854775807}
    result: {added: 9223372036854775757}
