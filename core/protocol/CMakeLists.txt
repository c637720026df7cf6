satchel_library(protocol
  SOURCES client.cpp command.cpp feed.cpp recording.cpp request.cpp schemas.cpp session.cpp
          session_file.cpp state_view.cpp workspace.cpp
          commands/batch.cpp commands/carried.cpp commands/history.cpp commands/item.cpp
          commands/listing.cpp commands/loot.cpp commands/play_actions.cpp commands/play_alchemy.cpp
          commands/play_bags.cpp commands/play_equipment.cpp commands/play_instances.cpp
          commands/play_replication.cpp commands/play_saves.cpp commands/play_session.cpp
          commands/play_time.cpp commands/project.cpp commands/recipe.cpp commands/scene.cpp
          commands/script.cpp commands/settings.cpp
  USES sim store
  PRIVATE satchel_script)
