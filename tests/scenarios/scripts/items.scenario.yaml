name: scripts read and change what the player carries
steps:
  - item.upsert: {preset: potion, value: {stack: 3, properties: {weight: 0.1, tags: [red]}}}
  - item.upsert: {preset: antidote}
  - item.upsert: {preset: iron_helm, value: {properties: {weight: 2}}}
  - script.set:
      name: kit
      source: |
        function start()
          state.given = give_item("potion", 5)
          state.took = {take_item("potion", 4), take_item("potion")}
          give_item("iron_helm")
          state.counts = {item_count("potion"), has_item("potion"), has_item("antidote")}
          state.bag = inventory()
          state.weight = carried_total("weight")
          state.info = {item_info("potion").heal, item_info("nothing") == nil, item_property("potion", "tags")[1]}
          state.potions = items_in_category("Potions")
          state.worn = {equip_item("potion"), equip_item("iron_helm"), equipped("head"), unequip_item("head"), unequip_item("head")}
          state.used = {use_item("potion"), damage(60), use_item("potion"), health()}
          add_balance(7)
          state.rest = {balance(), stat("attack"), actor(), tick()}
          open_inventory()
          print("ready", 1)
        end
        function on_use_item() close_inventory() end
  - play.start: {}
    events: [inventoryOpened, {type: message, text: ready 1}, inventoryClosed]
  - expect:
      script:
        given: 3
        took: [false, true]
        counts: [2, true, false]
        bag: {potion: 2, iron_helm: 1}
        weight: 2.2
        info: [50, true, red]
        potions: [antidote, potion]
        worn: [false, true, iron_helm, true, false]
        used: [false, 60, true, 90]
        rest: [7, 10, player, 0]
