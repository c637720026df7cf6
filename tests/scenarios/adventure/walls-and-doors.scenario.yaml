name: walls and shut doors stop movement, and goto goes round or is blocked
steps:
  - item.upsert: {preset: key}
  - scene.batch:
      objects:
        - {id: 1, position: [3, 0], size: [1, 6], solid: true}
        - {id: 2, name: behind, position: [6, 0]}
        - {id: 3, name: door, position: [0, 5], size: [3, 1], door: {key: key}}
        - {id: 4, position: [-2, 7], size: [1, 5], solid: true}
        - {id: 5, position: [2, 7], size: [1, 5], solid: true}
        - {id: 6, position: [0, 9], size: [3, 1], solid: true}
        - {id: 7, name: inside, position: [0, 7]}
  - {item.remove: {id: key}, error: in_use}
  - play.start: {}
  - play.move: {to: [6, 0]}
    result: {arrived: false}
    events: [{type: moveBlocked, object: 1}]
  - expect: {player: {position: [2, 0, 0], moving: false}}
  # Sliding along a wall is not hitting it.
  - {play.move: {to: [2, 1]}, result: {arrived: true}}
  - {play.goto: {object: behind}, result: {arrived: true}, no_events: [moveBlocked]}
  - expect: {player: {position: [6, 0, 0]}}

  - {play.goto: {object: inside}, error: blocked}
  - play.teleport: {to: [0, 3.74]}
  - expect: {player: {prompt: null}}
  - play.teleport: {to: [0, 3.75]}
  - {play.interact: {}, error: locked}
  - play.give: {item: key}
  - {play.interact: {}, events: [{type: doorOpened, object: 3}]}
  - play.goto: {object: inside}
  - expect: {player: {position: [0, 7, 0], items: {key: 1}}}
