# One tick is one turn. Walking a cell takes one, and so do picking up and dropping.
name: a purse takes the seeds out of the pack
project: ../project.json
steps:
  - play.start: {}
  - play.goto: {object: seeds}
  - play.interact: {}
  - play.goto: {object: purse}
  - play.interact: {}
  - expect:
      tick: 4
      player: {items: {thornseed: 6}}
      bags: {"bag:1": {thornseed: 6}}
  - play.actions: {item: thornseed}
    result: {actions: [drop, throw, split, scrap], default: null}
