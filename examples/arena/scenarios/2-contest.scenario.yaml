name: the surge cell appears after 15 seconds, has one winner, and wears off
project: ../project.json
steps:
  - play.start: {}
  - play.join: {actor: rival, position: [6, 0]}
  - play.teleport: {to: [6, 0]}
  - play.step: {seconds: 15}
    events: [{type: pickupRespawned, item: surge}, {type: itemPickup, actor: player}]
  - play.step: {seconds: 10}
  - expect: {actors: {player: {health: 190}, rival: {health: 100}}}
