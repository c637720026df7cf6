name: hooks run after the move that caused them, and timers survive a save
steps:
  - item.upsert: {preset: flame_tunic}
  - item.upsert: {preset: rubber_cloak}
  - item.upsert: {preset: gold}
  - script.set:
      name: log
      source: |
        local function note(...) state.log[#state.log + 1] = table.concat({...}, " ") end
        function start()
          state.log = {}
          after(1, "ring", {times = 2})
          after(1, "never")
          state.cancelled = cancel("never")
        end
        function ring(bell) note("ring", bell.times, tick()) end
        function never() note("never") end
        function on_item(id, count) note("item", id, count, bag_items("box")[id] or 0) end
        function on_equip(slot, id) note("equip", slot, id) end
        function on_use_item(id) note("use", id, actor()) end
  - play.start: {}
  - play.give: {item: flame_tunic}
  - play.give: {item: rubber_cloak}
  - play.give: {item: gold, count: 5}
  - play.use: {item: flame_tunic}
  - play.equip: {item: rubber_cloak}
  - play.transfer: {from: player, to: box, item: rubber_cloak}
  - play.save: {name: s}
  - play.load: {name: s}
  - play.step: {seconds: 5, events: false}
  - expect:
      script:
        cancelled: 1
        log:
          - item flame_tunic 1 0
          - item rubber_cloak 1 0
          - item gold 5 0
          - equip body flame_tunic
          - use flame_tunic player
          - equip body rubber_cloak
          - "equip body "
          - item rubber_cloak 0 1
          - ring 2 60
