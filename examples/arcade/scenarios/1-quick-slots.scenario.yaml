# E picks up, Tab selects a quick slot, and Q uses it.
name: new consumables fill the quick slots in order
project: ../project.json
steps:
  - play.start: {}
  - play.goto: {object: tonics}
  - expect: {player: {prompt: Press E — Pick up Small Tonic}}
  - play.key: {key: E}
  - play.goto: {object: lodestone}
  - play.key: {key: E}
  - expect: {player: {quick_slots: [small_tonic, lodestone, null, null]}}
  - play.damage: {amount: 30}
  - play.key: {key: Q}
    events: [{type: consumableInventoryChanged, item: small_tonic, count: 1}]
  - expect: {player: {health: 95}}
