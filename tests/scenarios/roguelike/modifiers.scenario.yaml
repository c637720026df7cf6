name: trinkets change a rule, rings and enchantments change stats, and artifacts grow by use
include: [items.yaml]
steps:
  - play.start: {}
  - play.give: {item: skull}
  - play.balance: {currency: energy, add: 24}
  - {play.upgrade: {item: skull}, events: [{type: balanceChanged, total: 18}]}
  - {play.upgrade: {item: skull}, events: [{type: balanceChanged, total: 10}]}
  - {play.upgrade: {item: skull}, events: [{type: balanceChanged, total: 0}]}
  - {play.upgrade: {item: skull}, error: no_effect}
  - play.give: {item: healing, count: 2}
  - play.use: {item: healing}
  - play.use: {item: healing}
  - expect: {player: {health: 140}}

  - play.give: {item: ring, state: {level: 1}}
  - play.give: {item: axe}
  - play.give: {item: blazing}
  - play.equip: {item: ring}
  - play.equip: {item: axe}
  - play.use: {item: blazing, target: axe}
  - expect: {player: {stats: {move_speed: 2.25, attack: 22}, items: {blazing: 0}}}

  - play.start: {}
  - play.give: {item: cloak}
  - {play.upgrade: {item: cloak}, error: no_effect}
  - play.equip: {item: cloak}
  - play.use: {item: cloak}
  - play.use: {item: cloak}
  - play.use: {item: cloak}
  - {play.use: {item: cloak}, error: no_effect}
  - play.step: {ticks: 90}
  - play.use: {item: cloak}
  - {play.use: {item: cloak}, events: [{type: levelChanged, index: 1}]}
  - play.give: {item: sandals, state: {level: 1}}
  - play.give: {item: sandals, state: {level: 2}}
  - play.give: {item: sandals, state: {level: 3}}
  - expect:
      player:
        entries: [{level: 1, experience: 0, max_charges: 4}, {title: Sandals +3}, {title: Sandals +7}, {title: Sandals +10}]
