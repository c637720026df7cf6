name: a charge takes seconds + extra x falloff^missing - per_missing x missing
include: [items.yaml]
steps:
  - item.upsert: {value: {id: quiver, bag: {categories: [Wands], recharge_falloff: 0.5}}}

  # The cloak takes 45 ticks, less 1 for each missing charge: 42, 43 and then 44.
  - play.start: {}
  - play.give: {item: cloak, state: {charges: 0}}
  - play.step: {ticks: 200}
    events:
      - {type: chargeGained, tick: 42, actor: player, item: cloak, count: 1}
      - {type: chargeGained, tick: 85, count: 2}
      - {type: chargeGained, tick: 129, count: 3}

  # The pouch's falloff replaces the wand's: 10 + 40 x 0.25 is 20, and 10 + 40 x 0.5 is 30 more.
  - play.start: {}
  - play.give: {item: quiver}
  - play.give: {item: wand, state: {charges: 0}}
  - play.step: {ticks: 200}
    events:
      - {type: chargeGained, tick: 20, item: wand, count: 1}
      - {type: chargeGained, tick: 50, item: wand, count: 2}
