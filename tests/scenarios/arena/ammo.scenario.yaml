name: ammo is left when the bag is full, and the excess is wasted if the rules say so
include: [items.yaml]
steps:
  - rules.set: {patch: {pickup: {overflow: waste}}}
  - inventory.set: {patch: {start: {bolt: 8}}}
  - scene.batch: {objects: [{id: 1, pickup: {item: bolt, count: 5}}, {id: 2, pickup: {item: bolt, count: 5}}]}
  - play.start: {}
  - play.step: {ticks: 5}
  - expect: {player: {items: {bolt: 10}}, objects: {"1": {active: false}, "2": {count: 5}}}
