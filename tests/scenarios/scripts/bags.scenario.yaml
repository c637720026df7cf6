name: scripts stock bags and show them, from any distance
steps:
  - item.upsert: {preset: torch}
  - loot.upsert: {value: {id: sticks, entries: [{item: torch, min: 2}]}}
  - scene.batch:
      objects:
        - {id: 12, npc: {}}
        - {id: 13, position: [50, 0], health: 1, container: {items: {torch: 1}}}
  - script.set:
      name: shop
      source: |
        function start() give_to("trader", "torch", 3) end
        function on_interact(id)
          if id ~= "12" then return end
          state.moves = {take_from("trader", "torch", 9), take_from("trader", "torch"), move_item("object:13", "trader", "torch")}
          state.stock = bag_items("trader")
          open_container("trader", "Trader")
          after(1, "close_up")
        end
        function close_up() close_container() end
        function on_defeat(id) state.dropped = drop_loot("sticks", id) end
  - play.start: {}
  - play.interact: {}
  - expect:
      script: {moves: [false, true, true], stock: {torch: 3}}
      player: {container: {bag: trader, title: Trader}}
  - {play.step: {seconds: 2}, events: [{type: containerClosed, tick: 60}]}
  - play.damage: {object: 13, amount: 1}
  - expect: {script: {dropped: {torch: 2}}, ground: {torch: 2}}
