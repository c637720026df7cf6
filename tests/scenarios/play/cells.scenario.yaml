name: on a grid, the newest pile in the same cell comes first
steps:
  - rules.set: {profile: roguelike}
  - item.batch: {items: [{id: a}, {id: b}]}
  - inventory.set: {patch: {start: {a: 1, b: 1}}}
  - scene.add: {value: {position: [-0.1, 0], pickup: {item: a, count: 9}}}
  - play.start: {}
  - play.drop: {item: a}
  - play.drop: {item: b}
  - play.teleport: {to: [0.9, 0.9]}
  - {play.interact: {}, events: [{type: itemPickup, item: b}]}
  - play.interact: {}
  - {play.interact: {}, no_events: [itemPickup]}
