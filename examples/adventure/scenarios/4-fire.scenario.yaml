name: a torch burns the brambles away
include: [open-the-vault.yaml]
steps:
  - expect: {player: {items: {vault_key: 0}}, objects: {"9": {open: true}}}
  - play.move: {to: [9, 0]}
  - play.key: {key: C, aim: [10.5, 0]}
    events: [{type: toolCast, effect: embers}, {type: statusStarted, object: 10, name: burning}]
    # `no_events` lists what must not happen.
    no_events: [{type: damaged, actor: player}]
  - play.step: {seconds: 3}
    events: [{type: defeated, object: 10}, {type: lootDropped}]
  - play.goto: {object: stairs}
    result: {arrived: true}
