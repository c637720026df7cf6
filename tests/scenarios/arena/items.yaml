# The arena profile, in units where the cylinder's radius is 128.
steps:
  - rules.set: {profile: arena, patch: {pickup: {radius: 128, above: 48, below: 96}}}
  - inventory.set: {patch: {carry: {Weapons: 2}}}
  - item.batch:
      items:
        - {id: large, consumed: true, heal: 50, respawn_class: health}
        - {id: mega, consumed: true, heal: 100, overheal: 200, respawn_class: mega_health}
        - {id: shard, consumed: true, armor: {points: 5}}
        - {id: green, consumed: true, armor: {plates: 1}}
        - {id: yellow, consumed: true, armor: {plates: 2}, respawn_class: armor}
        - {id: padding, consumed: true, armor: {points: 58}}
        - {id: bolt, stack: 10, respawn_class: ammo}
        - {id: blade, slot: weapon}
        - {id: one, category: Weapons, slot: weapon, cast: {cooldown: 0}, charges: {max: 9, start: 4, refill: true}, respawn_class: weapon}
        - {id: two, category: Weapons, slot: weapon}
        - {id: three, category: Weapons, slot: weapon, assets: {model: m, hover: 30, bob: 5, glow: red}}
