name: a check may call an object by its name
steps:
  - item.upsert: {value: {id: herb}}
  - scene.batch:
      objects:
        - {name: gate, position: [1, 0], door: {}}
        - {name: chest, position: [9, 9], container: {items: {herb: 2}}}
  - play.start: {}
  - expect: {bags: {"object:chest": {herb: 2}}}
  - play.goto: {object: gate}
  - play.interact: {}
    events: [{type: doorOpened, object: gate}]
    no_events: [{type: doorOpened, object: chest}]
  - expect: {objects: {gate: {open: true}}}
  - play.goto: {object: chest}
  - play.interact: {}
  - expect: {player: {container: {bag: "object:chest"}}}
