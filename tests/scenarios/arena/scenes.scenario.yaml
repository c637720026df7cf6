name: no timer runs in a scene that was left
include: [items.yaml]
steps:
  - scene.batch:
      objects:
        - {id: 1, position: [900, 0], pickup: {item: bolt}}
        - {id: 2, exit: {to: lobby}}
        - {id: 3, scene: lobby, exit: {to: main}}
  - play.start: {}
  - play.teleport: {to: [900, 0]}
  - play.step: {}
  - play.teleport: {to: [0, 0]}
  - play.interact: {}
  - {play.step: {seconds: 60}, result: {events: []}}
  - play.interact: {}
  - {play.step: {}, events: [{type: pickupRespawned, object: 1}]}
