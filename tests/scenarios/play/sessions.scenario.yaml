name: sessions are separate, and edits never disturb one
steps:
  - item.upsert: {preset: gem}
  - scene.add: {value: {id: 1, pickup: {item: gem}}}
  - {play.step: {}, error: not_found}
  - play.start: {}
  - play.start: {session: other}
  - {play.interact: {session: other}, result: {stale: false}}
  - scene.remove: {id: 1}
  - item.remove: {id: gem}
  - {play.interact: {}, result: {stale: true}, events: [itemPickup]}
  - play.stop: {}
  - {play.state: {}, error: not_found}
  - {expect: {player: {items: {gem: 1}}}, session: other}
