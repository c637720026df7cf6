name: batches are whole, dry runs and no-ops leave no step, and revisions only rise
steps:
  - {history.undo: {}, error: conflict}
  - batch:
      commands:
        - {command: item.upsert, params: {value: {id: a}}}
        - {command: scene.add, params: {value: {pickup: {item: b}}}}
    error: invalid
  - {batch: {commands: [{command: play.start}]}, error: invalid}
  - {item.upsert: {value: {id: a}}, dry_run: true, result: {created: true}}
  - {project.get: {}, if_revision: 0, result: {items: 0}}
  - batch:
      commands:
        - {command: item.upsert, params: {value: {id: a}}}
        - {command: scene.add, params: {value: {pickup: {item: a}}}}
        - {command: project.get}
    result: {results: [{id: a}, {id: 1}, {objects: 1}]}
  - item.upsert: {value: {id: a, stack: 99}}
  - {item.upsert: {value: {id: a, stack: 5}}, if_revision: 0, error: conflict}
  - {item.upsert: {value: {id: a, stack: 5}}, if_revision: 1}
  - {history.undo: {steps: 3}, error: conflict}
  - history.undo: {steps: 2}
    result: {steps: [{summary: 'changed item "a" (stack)'}, {summary: 'removed item "a"; removed object 1'}]}
  - {history.redo: {}, if_revision: 4}
  - {history.list: {}, result: {undo: [{revision: 1, command: batch}], redo: [{revision: 2}]}}
  - item.upsert: {value: {id: b}}
  - {history.redo: {}, error: conflict}
