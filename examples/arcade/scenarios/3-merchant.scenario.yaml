name: a found charm is worn at once, and a bought one waits to be equipped
include: [sweep-up-coins.yaml]
steps:
  - play.goto: {object: fang}
  - play.key: {key: E}
  - play.goto: {object: merchant}
  - play.key: {key: E}
    events: [{type: npcSpoke, text: Tonics! Charms!}]
  - play.buy: {shop: merchant, item: wing_charm}
    no_events: [goldPickedUp]
  - expect: {player: {stats: {attack: 20, move_speed: 3}, balances: {gold: 10}}}
  - play.equip: {item: wing_charm}
  - expect: {player: {stats: {move_speed: 4}}}
  - play.buy: {shop: merchant, item: fury}
    error: cannot_afford
