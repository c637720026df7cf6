name: an import remembers its rows, and replace removes only what no source gives
steps:
  - import.apply:
      parts:
        - {source: a.csv, rows: [2, 4, 5], items: [{id: axe}, {id: bow}, {id: cap}]}
        - {source: b.csv, merge: true, items: [{id: cap, value: 3}]}
    result: {created: 3}
  - item.upsert: {value: {id: own}}
  - {item.get: {id: bow}, result: {source: {file: a.csv, row: 4}}}
  - import.apply: {parts: [{source: a.csv, items: [{id: axe}]}]}
    result: {removed: 0, vanished: [{id: bow}]}
  - import.apply: {parts: [{source: a.csv, items: [{id: axe}]}], mode: replace}
    result: {removed: 1}
  - {item.get: {fields: [id]}, result: {items: [{id: axe}, {id: cap}, {id: own}]}}
  - {project.at: {revision: 0}, result: {project: {items: []}}}
  - {project.at: {revision: 99}, error: not_found}

  - files.mark: {file: project.json, revision: 3}
  - {files.list: {}, result: {has_edits: false, base: {file: project.json}}}
  - item.upsert: {value: {id: own, value: 1}}
  - files.take:
      file: project.json
      content: {project: {satchel: 1, items: [{id: axe, value: 2}, {id: cap, value: 3}, {id: own}]}}
    error: conflict
  - files.take:
      file: project.json
      content: {project: {satchel: 1, items: [{id: axe, value: 2}, {id: cap, value: 3}, {id: own}]}}
      merge: true
    result: {updated: 1}
  - {item.get: {fields: [value]}, result: {items: [{value: 2}, {value: 3}, {value: 1}]}}

  - waiver.upsert: {value: {id: later, rule: unobtainable, items: [axe], reason: Chapter 2}}
  - item.rename: {from: axe, to: hatchet}
  - {waiver.get: {id: later}, result: {waiver: {items: [hatchet]}}}
  - waiver.remove: {id: later}
