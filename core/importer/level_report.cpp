#include "importer/level_report.h"

namespace satchel {

void LevelReport::describe(Fields<LevelReport>& fields) {
  fields.add("file", &LevelReport::file, "As it was given");
  fields.add("level", &LevelReport::level, "Its name");
  fields.add("scene", &LevelReport::scene, "Where its objects went");
  fields.add("counts", &LevelReport::counts, "Of each kind of object, and of solid cells");
  fields.add("wall_layers", &LevelReport::wall_layers, "The layers that were taken as solid");
  fields.add("unmapped", &LevelReport::unmapped,
             "How many there are of each entity type that means nothing to Satchel");
}

}  // namespace satchel
