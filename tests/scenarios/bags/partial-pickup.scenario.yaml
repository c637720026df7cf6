name: a partial pickup neither copies nor loses anything
steps:
  - item.upsert: {value: {id: arrow, stack: 10}}
  - inventory.set: {patch: {start: {arrow: 7}}}
  - scene.add: {value: {id: 1, pickup: {item: arrow, count: 5}}}
  - play.start: {}
  - {play.interact: {}, events: [{type: itemPickup, count: 3}], no_events: [collisionEnd]}
  - {play.interact: {}, error: bag_full}
  - expect: {player: {items: {arrow: 10}}, ground: {arrow: 2}}
  - {play.give: {item: arrow}, result: {added: 0}}
  - {play.take: {item: arrow, count: 11}, error: not_owned}
  - {play.take: {item: arrow, count: 4}, result: {taken: 4}}
  - play.ledger: {}
    result: {balanced: true, items: {arrow: {sources: {start: 12}, sinks: {take: 4}, held: 8}}}

  - rules.set: {patch: {pickup: {overflow: refuse}}}
  - play.start: {}
  - {play.interact: {}, error: bag_full}
  - expect: {player: {items: {arrow: 7}}, ground: {arrow: 5}}

  - inventory.set: {patch: {start: {arrow: 11}}}
  - {play.start: {}, error: bag_full}
