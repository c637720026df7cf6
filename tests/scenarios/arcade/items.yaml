# The arcade profile at 20 ticks a second, with one item of each kind.
steps:
  - rules.set: {profile: arcade, patch: {tick_rate: 20}}
  - item.upsert: {preset: gold}
  - item.upsert: {preset: magnet_potion, value: {id: magnet}}
  - item.upsert: {preset: strength_charm, value: {id: charm}}
  - item.batch:
      items:
        - {id: small, name: Small, consumed: true, heal: 25}
        - {id: medium, name: Medium, consumed: true, heal: 50}
        - {id: large, name: Large, consumed: true, heal: 100}
        - {id: shield, consumed: true, buff: {seconds: 8, shield: true}}
        - {id: strength, consumed: true, buff: {seconds: 8, multiply: {attack: 1.5}}}
        - {id: speed, consumed: true, buff: {seconds: 8, multiply: {move_speed: 1.5}}}
        - {id: slow, consumed: true, buff: {seconds: 60, multiply: {move_speed: 0.5}}}
        - {id: vial, consumed: true}
