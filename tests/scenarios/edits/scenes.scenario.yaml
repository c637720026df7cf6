name: a scene may have a record of its own, which its objects do not need
steps:
  - {scene.get: {scene: cellar}, error: not_found}
  - {scenes.upsert: {value: {id: cellar, title: The miller's cellar}}, result: {created: true}}
  - {scene.get: {scene: cellar}, result: {objects: []}}
  - {scenes.get: {id: cellar}, result: {scene: {title: The miller's cellar}}}
  - scene.add: {value: {id: 1, scene: cellar}}
  - scenes.remove: {id: cellar}
  - {scenes.get: {}, result: {scenes: []}}
  - {scene.get: {scene: cellar}, result: {objects: [{id: 1}]}}
