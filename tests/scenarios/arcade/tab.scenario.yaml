name: Tab steps through empty slots too, where Q does nothing
include: [items.yaml]
steps:
  - play.start: {}
  - play.give: {item: vial}
  - play.key: {key: Tab}
    events: [{type: selectedConsumableChanged, item: null}]
  - play.key: {key: Q}
    no_events: [itemUsed]
  - play.key: {key: Tab}
  - play.key: {key: Tab}
  - play.key: {key: Tab}
  - expect: {player: {selected_slot: 0, items: {vial: 1}}}
