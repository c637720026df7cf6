name: each slot holds one item, the lowest resistance wins, and immunity keeps a status off
steps:
  - item.upsert: {preset: flame_tunic}
  - item.upsert: {preset: rubber_cloak}
  - item.batch:
      items:
        - {id: hood, slot: head, resist: {fire: 0.8, ice: 2, blunt: 0}}
        - {id: stick}
  - inventory.set: {patch: {start: {flame_tunic: 1, rubber_cloak: 1, hood: 1, stick: 1}}}
  - play.start: {}
  - play.use: {item: flame_tunic}
  - play.equip: {item: hood, slot: head}
  - {play.equip: {item: hood, slot: body}, error: invalid}
  - {play.equip: {item: stick}, error: invalid}
  - {play.use: {item: stick}, error: no_effect}
  - {play.damage: {amount: 40, kind: fire}, result: {lost: 10}, no_events: [statusStarted]}
  - {play.damage: {amount: 5, kind: ice}, result: {lost: 10}}
  - {play.damage: {amount: 99, kind: blunt}, result: {lost: 0}}
  - play.equip: {item: rubber_cloak}
    events: [{type: itemUnequipped, item: flame_tunic}, {type: itemEquipped, item: rubber_cloak, slot: body}]
  - {play.damage: {amount: 10, kind: fire}, result: {lost: 8}}
  - play.unequip: {slot: head}
  - play.drop: {item: rubber_cloak}
  - expect: {player: {equipped: {head: null, body: null}, items: {hood: 1, flame_tunic: 1}}, ground: {rubber_cloak: 1}}

  # Putting on an immunity ends the status, and water puts out even one who cannot get wet.
  - {play.equip: {item: flame_tunic}, events: [{type: statusEnded, name: burning}]}
  - play.interact: {}
  - play.equip: {item: rubber_cloak}
  - play.damage: {amount: 0, kind: fire}
  - play.damage: {amount: 0, kind: water}
  - expect: {player: {statuses: {burning: 0, wet: 0}}}
