name: an edit cannot name what is missing, and what is in use cannot go
steps:
  - {scene.add: {value: {pickup: {item: arrow}}}, error: invalid}
  - {item.upsert: {value: {id: bow, category: Bows}}, error: invalid}
  - {item.upsert: {value: {id: bow, slot: back}}, error: invalid}
  # Within one command, the order does not matter.
  - item.batch: {items: [{id: bow, slot: weapon, cast: {ammo: arrow}}, {id: arrow}]}
  - {item.remove: {id: arrow}, error: in_use}
  - {inventory.set: {patch: {equip_slots: [head]}}, error: in_use}
  - {inventory.set: {patch: {categories: [Food]}}, error: in_use}
  - {item.batch: {items: [{id: arrow}], remove: [arrow, bow]}, error: invalid}
  - {item.batch: {remove: [arrow, bow]}, result: {removed: 2}}
  - {item.remove: {id: bow}, error: not_found}
