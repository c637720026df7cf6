name: classes respawn on the rules' times, some after a first delay, and scripts can hook both ends
include: [items.yaml]
steps:
  - scene.batch:
      objects:
        - {id: 1, pickup: {item: large}}
        - {id: 2, position: [900, 0], pickup: {item: yellow}}
        - {id: 3, position: [900, 0], pickup: {item: mega}}
  - script.set:
      name: log
      source: |
        function on_deactivate(id) state.gone = id end
        function on_respawn(id) state.back = id end
  - play.start: {}
  - play.step: {ticks: 999}
  - play.damage: {amount: 1}
  - play.step: {ticks: 875}
  - expect: {tick: 1874, ground: {yellow: 0, mega: 0, large: 0}, script: {gone: "1"}}
  - play.step: {}
  - expect: {ground: {yellow: 1, mega: 1}}
  - play.step: {ticks: 1624}
  - expect: {tick: 3499, objects: {"1": {active: false}}}
  - play.step: {}
  - expect: {objects: {"1": {active: true}}, script: {back: "1"}}
