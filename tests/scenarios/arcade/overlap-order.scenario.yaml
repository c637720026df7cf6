name: pickups go in the order they were first overlapped, one for each press
include: [items.yaml]
steps:
  - scene.batch:
      objects:
        - {id: 2, position: [0.9, 0], pickup: {item: small}}
        - {id: 1, position: [1.5, 0.1], pickup: {item: medium}}
  - play.start: {}
  - play.move: {to: [1.5, 0]}
  - play.key: {key: E}
  - expect: {player: {items: {small: 1, medium: 0}, prompt: Press E — Pick up Medium}}

  # Leaving and coming back goes to the end of the queue.
  - play.start: {}
  - play.move: {path: [[2, 0], [1.5, 0]]}
  - play.key: {key: E}
  - expect: {player: {items: {small: 0, medium: 1}}}

  # Overlaps that begin together go by id.
  - play.start: {}
  - play.teleport: {to: [-5, 0]}
  - play.teleport: {to: [1, 0]}
    events: [{type: collisionStart, object: 1}, {type: collisionStart, object: 2}]
