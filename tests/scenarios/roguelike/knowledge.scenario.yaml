name: potions look different in each game until they are used, and the catalog gives badges
include: [items.yaml]
steps:
  - rules.set:
      patch:
        appearances: {potion: {labels: [red, blue]}}
        catalog: {badges: {taster: {categories: [Potions]}, any: {seen: 1, each: true, categories: [Potions, Food]}}}
  - inventory.set: {patch: {start: {healing: 2, might: 1}}}
  - play.start: {seed: 1}
  - expect: {player: {entries: [{title: red potion x2}, {title: blue potion}]}}
  - play.start: {seed: 3}
  - expect: {player: {entries: [{title: blue potion x2}, {title: red potion}]}}
  - play.drop: {item: might}
  - expect: {player: {prompt: Pick up red potion}}
  - play.interact: {}

  - {play.use: {item: healing}, events: [{type: itemIdentified, item: healing}], no_events: [badgeEarned]}
  - {play.use: {item: healing}, error: no_effect}
  - {play.identify: {item: might}, events: [{type: badgeEarned, name: taster}]}
  - play.give: {item: ration}
  - play.catalog: {}
    result: {categories: {Potions: {items: 2, seen: 2}, Seeds: {seen: 0}}, uses: {healing: 1, might: 0}, badges: [taster, any]}
