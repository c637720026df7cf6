name: a tool needs range, ammo and its cooldown, and its damage falls off
steps:
  - item.batch:
      items:
        - {id: bolt}
        - {id: bow, slot: weapon, cast: {kind: blunt, amount: 20, radius: 2, range: 10, cooldown: 1, ammo: bolt, effect: dust, sound: thud}}
  - inventory.set: {patch: {start: {bow: 1, bolt: 2}}}
  - scene.batch:
      objects:
        - {id: 1, position: [6, 0], health: 50}
        - {id: 2, position: [7.5, 0], health: 50}
        - {id: 3, position: [8.5, 0], health: 50}
  - play.start: {}
  - play.join: {actor: rival, position: [6, 2]}
  - {play.cast: {aim: [6, 0]}, error: not_owned}
  - {play.key: {key: C}, no_events: [toolCast]}
  - play.equip: {item: bow}
  - {play.cast: {aim: [10.1, 0]}, error: blocked}
  - play.key: {key: C, aim: [6, 0]}
    events: [{type: toolCast, item: bow, effect: dust, sound: thud, position: [6, 0, 0]}]
  - expect:
      objects: {"1": {health: 30}, "2": {health: 40}, "3": {health: 50}}
      actors: {rival: {health: 95}, player: {health: 100, items: {bolt: 1}, cooldowns: {bow: 60}}}
  - play.step: {ticks: 59}
  - {play.key: {key: C}, error: cooldown}
  - play.step: {ticks: 1}
  - play.key: {key: C}
  - play.step: {seconds: 1}
  - {play.key: {key: C}, error: not_owned}
  - expect: {objects: {"1": {health: 10}}, player: {cooldowns: {bow: 0}}}
