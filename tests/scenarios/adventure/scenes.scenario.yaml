name: an exit leads to another scene's spawn point, and each scene keeps its state
steps:
  - item.upsert: {preset: gem}
  - scene.batch:
      objects:
        - {id: 1, pickup: {item: gem, prompt: "Pocket the {name}"}}
        - {id: 2, exit: {to: cave}}
        - {id: 3, scene: cave, position: [9, 9], spawn: true, exit: {to: main}}
        - {id: 4, scene: cave, pickup: {item: gem, count: 5}}
  - {play.start: {scene: caev}, error: not_found}
  - play.start: {}
  - expect: {player: {prompt: Pocket the Gem}, ground: {gem: 1}}
  - {play.goto: {object: 4}, error: blocked}
  - play.interact: {}
  - play.interact: {}
  - expect: {scene: cave, player: {position: [9, 9, 0], items: {gem: 1}}, ground: {gem: 5}}
  - play.interact: {}
  - expect: {scene: main, ground: {gem: 0}}
