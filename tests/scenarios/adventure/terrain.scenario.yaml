name: tools dig, raise, flatten and smooth the ground
steps:
  - item.batch:
      items:
        - {id: spade, slot: weapon, cast: {amount: 0, kind: blunt, radius: 0.5, cooldown: 0, terrain: dig}}
        - {id: staff, slot: weapon, cast: {amount: 0, kind: blunt, radius: 0.5, terrain: raise, terrain_depth: 9}}
        - {id: rake, slot: weapon, cast: {amount: 0, kind: blunt, radius: 1, terrain: smooth, terrain_depth: 10}}
        - {id: plank, slot: weapon, cast: {amount: 0, kind: blunt, radius: 1, terrain: flatten, terrain_depth: 0.75}}
  - inventory.set: {patch: {start: {spade: 1, staff: 1, rake: 1, plank: 1}}}
  - play.start: {}
  - play.equip: {item: spade}
  - play.cast: {aim: [3.5, -0.5]}
  - play.cast: {}
  - expect: {terrain: {"3,-1": -1, "4,-1": 0}}
  - play.equip: {item: plank}
  - play.cast: {aim: [4.5, -0.5]}
  - expect: {terrain: {"3,-1": -0.25, "4,-1": 0}}
  - play.equip: {item: staff}
  - play.cast: {aim: [9.5, 0.5]}
  - expect: {terrain: {"9,0": 9}}
  - play.equip: {item: rake}
  - play.cast: {}
  - expect: {terrain: {"9,0": 1, "10,0": 1, "10,1": 0}}
