satchel_library(sim
  SOURCES balances.cpp bag.cpp clock.cpp content.cpp damage.cpp effects.cpp equipment.cpp event.cpp
          grid.cpp interaction.cpp keys.cpp ledger.cpp loot.cpp magnet.cpp movement.cpp moves.cpp
          pathfinding.cpp pickups.cpp quick_slots.cpp reach.cpp restore.cpp save.cpp
          save_fields.cpp setup.cpp
          terrain.cpp tools.cpp trade.cpp use.cpp world.cpp
  USES model)
