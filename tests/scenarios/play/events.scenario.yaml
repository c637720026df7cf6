name: events say who did what, where, and by how much
steps:
  - item.batch: {items: [{id: stone}, {id: salve, consumed: true, heal: 30}]}
  - scene.batch:
      objects:
        - {id: 1, container: {title: Old chest}}
        - {id: 2, position: [0, 5], exit: {to: cellar}}
        - {id: 3, scene: cellar, spawn: true}
  - play.start: {}
  - play.interact: {}
    events: [{type: containerOpened, actor: player, object: 1, text: Old chest}]

  - play.give: {item: stone, count: 2}
  - play.throw: {item: stone, to: [3, 0]}
    events:
      - {type: itemThrown, actor: player, item: stone, position: [3, 0, 0]}
      - {type: pickupSpawned, object: 4, item: stone, count: 1, position: [3, 0, 0]}

  - play.damage: {amount: 12, kind: ice}
    events: [{type: statusStarted, actor: player, name: chilled}]
  - play.give: {item: salve}
  - play.use: {item: salve}
    events: [{type: healed, actor: player, points: 12}]

  - {play.round: {}, events: [{type: roundStarted, index: 2}]}
  - {play.round: {}, events: [{type: roundStarted, index: 3}]}

  - play.teleport: {to: [0, 5]}
  - {play.interact: {}, events: [{type: sceneChanged, name: cellar}]}
