name: contact shows a prompt, and only a key press while overlapping collects
include: [items.yaml]
steps:
  - scene.add: {value: {id: 1, position: [0.5, 0], pickup: {item: charm}}}
  - play.start: {}
    events: [{type: collisionStart, object: 1}]
  - play.step: {seconds: 5}
    no_events: [itemPickup]
  - expect: {player: {items: {charm: 0}, prompt: Press E — Pick up Strength Charm}}

  # Touching edges is not overlapping.
  - play.teleport: {to: [-0.5, 0]}
    events: [{type: collisionEnd, object: 1}]
  - play.key: {key: E}
    no_events: [itemPickup]
  - expect: {player: {prompt: null}}

  - play.teleport: {to: [0, 0]}
  - play.key: {key: e}
    events: [itemPickup, {type: charmAdded, item: charm}, itemEquipped, {type: collisionEnd, object: 1}]
  - play.key: {key: E}
    no_events: [itemPickup]
  - expect: {player: {items: {charm: 1}, entries: [{worn: true}], prompt: null}, objects: {"1": {active: false}}}
