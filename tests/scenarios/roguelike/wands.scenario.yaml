name: wands recharge faster when emptier, and faster again in a holster
include: [items.yaml]
steps:
  - play.start: {}
  - play.give: {item: wand, state: {charges: 0}}
  - {play.cast: {item: wand}, error: no_effect}
  - {play.step: {ticks: 200}, result: {events: [{tick: 41, count: 1}, {tick: 86, count: 2}]}}
  - {play.use: {item: wand}, events: [toolCast]}
  - expect: {player: {entries: [{charges: 1}]}}

  - play.start: {}
  - play.give: {item: wand, state: {level: 1, charges: 0}}
  - {play.step: {ticks: 200}, result: {events: [{tick: 37}, {tick: 78}, {tick: 123}]}}

  - play.start: {}
  - play.give: {item: holster}
  - play.give: {item: wand, state: {charges: 0}}
  - {play.step: {ticks: 200}, result: {events: [{tick: 39}, {tick: 83}]}}
  - play.give: {item: wand, state: {level: 9}}
  - expect: {player: {entries: [{item: holster}, {max_charges: 2}, {max_charges: 10, in: "bag:1"}]}}
