name: the magnet measures centre to centre, inclusive, before it moves anything
include: [items.yaml]
steps:
  - inventory.set: {patch: {start: {magnet: 1}}}
  - scene.batch:
      objects:
        - {id: 1, position: [3, 0], pickup: {item: gold, count: 7}}
        - {id: 2, position: [0, 4], pickup: {item: vial}}
        - {id: 3, position: [0, -4.01], pickup: {item: gold, count: 9}}
        - {id: 4, position: [0.4, 0], pickup: {item: vial}}
        - {id: 5, position: [-0.5, 0], pickup: {item: small}}
        - {id: 6, position: [1, 0], pickup: {item: charm}}
  - play.start: {}
  - play.use: {item: magnet}
  - play.step: {ticks: 1}
    events: [{type: itemPickup, object: 4}, {type: collisionEnd, object: 4}]
  - expect:
      objects:
        "1": {position: [2.7, 0, 0]}
        "2": {position: [0, 3.7, 0]}
        "4": {active: false}
        "5": {position: [-0.2, 0, 0], active: true}
  - play.step: {ticks: 8}
    events: [{type: itemPickup, object: 5, tick: 2}]
  - expect: {objects: {"1": {position: [0.3, 0, 0], active: true}}}
  - play.step: {ticks: 21}
    events: [{type: itemPickup, object: 1, tick: 10}]
  - expect:
      player: {balances: {gold: 7}, items: {vial: 2, charm: 0}, quick_slots: [vial, small, null, null]}
      objects: {"3": {position: [0, -4.01, 0]}, "6": {position: [1, 0, 0]}}

  # One step that would reach the player collects.
  - rules.set: {patch: {tick_rate: 2}}
  - play.start: {}
  - play.use: {item: magnet}
  - play.step: {ticks: 1}
    events: [{type: itemPickup, object: 1}]
