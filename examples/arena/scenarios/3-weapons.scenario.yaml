name: a third weapon needs a key press, and the one given up is tossed with its ammo
project: ../project.json
steps:
  - play.start: {}
  - play.goto: {object: mortar}
  - expect: {player: {items: {scattergun: 1, lancer: 1, mortar: 0}}}
  - play.equip: {item: lancer}
  - play.cast: {aim: [-9, 20]}
  - play.key: {key: E}
    events: [{type: itemDropped, item: lancer}, {type: itemEquipped, item: mortar}]
  - play.step: {seconds: 1}
    events: [pickupLanded]
  - play.join: {actor: rival, position: [-11, 0]}
  - play.step: {}
  - expect: {actors: {rival: {entries: [{item: baton}, {item: lancer, charges: 3}]}}}
