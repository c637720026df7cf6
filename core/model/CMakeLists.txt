satchel_library(model
  SOURCES changes.cpp checker.cpp draft.cpp field_changes.cpp geometry.cpp inventory.cpp item.cpp
          item_parts.cpp loot_table.cpp merge.cpp object_ids.cpp presets.cpp project.cpp project_file.cpp
          property.cpp provenance.cpp recipe.cpp record_tree.cpp records.cpp rule_parts.cpp rules.cpp
          scene_object.cpp script.cpp spelling.cpp waiver.cpp
  USES base)
