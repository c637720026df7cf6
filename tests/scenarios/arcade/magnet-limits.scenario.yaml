name: a magnet takes what fits and then leaves the rest alone
include: [items.yaml]
steps:
  - rules.set: {patch: {stacks: one}}
  - item.upsert: {value: {id: vial, stack: 3}}
  - inventory.set: {patch: {start: {magnet: 1}}}
  - scene.batch:
      objects:
        - {id: 1, position: [0.3, 0], pickup: {item: vial, count: 5}}
        - {id: 2, position: [3, 0], pickup: {item: vial}}
  - play.start: {}
  - play.use: {item: magnet}
  - play.step: {seconds: 2}
  - expect: {player: {items: {vial: 3}}, objects: {"1": {count: 2}, "2": {position: [3, 0, 0]}}}
