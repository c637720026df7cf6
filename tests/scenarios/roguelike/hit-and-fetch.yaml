steps:
  - play.throw: {item: knife, to: [0, 0]}
  - play.interact: {}
