name: a set of quills wears by hitting, and is made whole by an upgrade
project: ../project.json
steps:
  - play.start: {}
  - play.goto: {object: quills}
  - play.interact: {}
  - play.goto: {object: whetstone}
  - play.interact: {}
  - play.throw: {item: quill, to: [-9, 0.5]}
    events: [{type: damaged, object: 9, points: 4}]
  - play.use: {item: honing, target: quill}
  - expect: {player: {entries: [{item: biscuit}, {title: Throwing Quill +1 x3, durability: 100}]}}
