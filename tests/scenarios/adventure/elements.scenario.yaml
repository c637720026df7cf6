name: fire lights what is flammable and burns oil, water puts it out, and smoke clears
steps:
  - item.upsert: {preset: fire_rod}
  - item.upsert: {preset: water_flask}
  - item.upsert: {preset: oil_flask, value: {cast: {fluid_volume: 3}}}
  - item.upsert: {preset: smoke_bomb}
  - inventory.set: {patch: {start: {fire_rod: 1, water_flask: 1, oil_flask: 1, smoke_bomb: 1}}}
  - scene.batch:
      objects:
        - {id: 1, name: grass, position: [5, 0], flammable: true}
        - {id: 2, name: statue, position: [5, 1], health: 500}
        - {id: 3, name: hay, position: [0, 11], flammable: true}
  - play.start: {}
  - play.equip: {item: fire_rod}
  - play.cast: {aim: [5, 0]}
  - expect: {objects: {"1": {statuses: {burning: 300}}, "2": {statuses: {burning: 0}}}}
  - play.equip: {item: water_flask}
  - play.cast: {}
  - expect: {objects: {"1": {statuses: {burning: 0, wet: 600}}}, fluids: [{fluid: water, volume: 0.5}]}

  # The hay is out of the fire's reach, but stands in the oil.
  - play.equip: {item: oil_flask}
  - play.cast: {aim: [0, 9]}
  - expect: {fluids: [{fluid: water}, {fluid: oil, position: [0, 9, 0]}]}
  - play.step: {seconds: 1}
  - play.equip: {item: fire_rod}
  - play.cast: {aim: [0, 5]}
  - expect: {objects: {"3": {statuses: {burning: 300}}}, fluids: [{fluid: water}]}

  - play.equip: {item: smoke_bomb}
  - play.cast: {}
  - play.step: {ticks: 599}
  - expect: {smoke: [{diameter: 6, position: [0, 5, 0]}]}
  - play.step: {ticks: 1}
  - expect: {smoke: []}
