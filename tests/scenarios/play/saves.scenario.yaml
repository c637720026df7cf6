name: a save follows renames, keeps what no longer fits, and names what is gone
steps:
  - item.batch: {items: [{id: ore}, {id: gem}]}
  - scene.batch:
      objects:
        - {id: 1, pickup: {item: ore, count: 18}}
        - {id: 2, container: {items: {gem: 2}}}
  - play.start: {}
  - play.interact: {}
  - play.transfer: {from: "object:2", to: player, item: gem}
  - play.drop: {item: gem}
  - {play.save: {name: camp}, result: {stale: false}}
  - {play.load: {name: cmap}, error: not_found}

  - item.upsert: {value: {id: ore, stack: 10}}
  - item.rename: {from: ore, to: iron}
  - scene.add: {value: {id: 3, position: [5, 5], pickup: {item: iron}}}
  - play.load: {name: camp}
    result: {warnings: ['"player" holds 18 of "iron", 8 more than the stack size of 10; all of it was kept']}
  - expect: {player: {items: {iron: 18}}, ground: {iron: 1, gem: 1}, objects: {"1": {active: false}}}
  - {play.give: {item: iron}, result: {added: 0}}

  # Saves are outside undo, and follow a rename back.
  - history.undo: {steps: 2}
  - scene.batch: {remove: [1, 2]}
  - play.load: {name: camp}
  - expect: {player: {items: {ore: 18}}, bags: {"object:2": {gem: 1}}}
  - item.remove: {id: ore}
  - {play.load: {name: camp}, error: not_found}
  - save.remove: {name: camp}
  - {save.list: {}, result: {saves: []}}

  # A pickup that the level has since changed does not take the state of the old one.
  - item.upsert: {value: {id: key}}
  - scene.add: {value: {id: 1, pickup: {item: gem}}}
  - play.start: {}
  - play.interact: {}
  - play.save: {name: later}
  - scene.update: {id: 1, patch: {pickup: {item: key}}}
  - {play.load: {name: later}, result: {warnings: ["object 1 is now something else, and starts afresh"]}}
  - expect: {ground: {key: 1}}
