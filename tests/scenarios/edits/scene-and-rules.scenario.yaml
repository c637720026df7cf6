name: objects go by id or unique name, and a profile resets every rule
steps:
  - {scene.batch: {objects: [{name: twin}, {id: 5, name: twin}, {name: lamp, position: [1, 2]}]}, result: {ids: [6, 5, 7]}}
  - {scene.add: {value: {id: 5}}, error: conflict}
  - {scene.get: {id: twin}, error: invalid}
  - scene.update: {id: lamp, patch: {npc: {}}}
  - {scene.get: {id: 7}, result: {object: {position: [1, 2, 0], size: [1, 1], scene: main, npc: {prompt: Talk}}}}
  - {scene.update: {id: lamp, patch: {id: 8}}, error: invalid}
  - {scene.remove: {id: 9}, error: not_found}

  - rules.set: {patch: {quick_slots: 9, pickup: {per_tick: 3}}}
  - {rules.set: {profile: arcade}, result: {quick_slots: 4, stacks: many, pickup: {per_tick: 0}}}
  - {inventory.get: {}, result: {key: I}}
  - rules.set: {patch: {quick_slots: 2}}
  - {rules.set: {patch: {quick_slots: null}}, result: {quick_slots: 4}}
  - {rules.set: {patch: {profile: arena}}, error: invalid}
  - {rules.set: {profile: arena}, result: {tick_rate: 125, respawn: {mode: timed, seconds: {health: 20}}}}
  - {inventory.get: {}, result: {key: Tab}}
