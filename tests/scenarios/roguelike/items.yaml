# The roguelike profile, with a pack of 20 and one item of each kind.
steps:
  - rules.set: {profile: roguelike}
  - inventory.set: {patch: {capacity: 20}}
  - item.upsert: {preset: gold}
  - item.batch:
      add_categories: true
      items:
        - {id: rock, stack: 1}
        - {id: ration, name: Ration, category: Food, consumed: true}
        - {id: seed, category: Seeds, scrap: {energy: 2}}
        - {id: thorn, category: Seeds}
        - {id: pouch, bag: {categories: [Seeds]}}
        - {id: holster, bag: {categories: [Wands], recharge_falloff: 0.85}}
        - {id: healing, name: Healing, category: Potions, consumed: true, heal: 30, value: 30, disguise: potion}
        - {id: might, name: Might, category: Potions, consumed: true, value: 50, disguise: potion, scrap: {energy: 6, if_known: 10}}
        - {id: sword, name: Sword, category: Weapons, slot: weapon, stack: 1, value: 60, unidentified: true, bonus_per_level: {attack: 2}}
        - {id: axe, category: Weapons, slot: weapon}
        - {id: blazing, bonus: {attack: 1}, multiply: {attack: 2}, enhance: {does: enchant, categories: [Weapons]}}
        - {id: ring, slot: accessory, multiply: {move_speed: 1.5}}
        - {id: wand, name: Wand, category: Wands, value: 75, unidentified: true, cast: {cooldown: 0, amount: 0, kind: blunt}, charges: {cap: 10, recharge: {}}}
        - {id: resin, enhance: {does: boost, categories: [Wands], below: 3, needs_identified: true, units_per_level: 1}}
        - {id: skull, upgrade: {max: 3, energy: 6, energy_per_level: 2}, adjusts: {player.health: 10}}
        - {id: knife, name: Knife, thrown: {uses: 8}}
        - {id: cloak, slot: body, buff: {seconds: 4}, growth: {}, charges: {max: 3, cap: 10, recharge: {seconds: 45, extra: 0, per_missing: 1}}}
        - {id: sandals, name: Sandals, growth: {cap: 3}}
  - recipe.upsert:
      value: {id: resin, energy: 5, ingredients: [{category: Wands, curse_known: true}], outputs: {resin: 2}, per_level: {resin: 2}}
