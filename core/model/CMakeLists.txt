satchel_library(model
  SOURCES changes.cpp checker.cpp draft.cpp geometry.cpp inventory.cpp item.cpp item_parts.cpp recipe.cpp rule_parts.cpp loot_table.cpp presets.cpp
          project.cpp project_file.cpp record_tree.cpp records.cpp rules.cpp scene_object.cpp
          script.cpp
  USES base)
