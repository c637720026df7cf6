satchel_library(sim
  SOURCES actions.cpp alchemy.cpp bag.cpp balances.cpp carrying.cpp charges.cpp clock.cpp content.cpp
          damage.cpp effects.cpp equipment.cpp event.cpp grid.cpp ground.cpp instances.cpp
          interaction.cpp keys.cpp knowledge.cpp ledger.cpp loot.cpp magnet.cpp move_plan.cpp
          movement.cpp moves.cpp pathfinding.cpp pickups.cpp quick_slots.cpp reach.cpp respawn.cpp
          restore.cpp save.cpp save_fields.cpp setup.cpp terrain.cpp throwing.cpp tools.cpp trade.cpp
          use.cpp world.cpp bag_names.cpp
  USES model)
