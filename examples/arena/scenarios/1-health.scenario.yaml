# In the arena, touching is enough, and health is taken only if it helps.
name: a patch waits for someone who is hurt, and is back after 20 seconds
project: ../project.json
steps:
  - play.start: {}
  - play.goto: {object: patch}
    no_events: [itemPickup]
  - play.damage: {amount: 10}
  - play.step: {}
    events: [{type: healed, points: 10}, {type: pickupDeactivated, object: 2}]
  - play.step: {seconds: 20}
    events: [{type: pickupRespawned, object: 2}]
