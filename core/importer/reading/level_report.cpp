#include "importer/reading/level_report.h"

#include "formats/levels/level_account.h"

namespace satchel::importer {

LevelReport LevelReport::of(std::string file, const formats::Level& level,
                            const formats::LevelAccount& account) {
  return {.file = std::move(file),
          .level = level.name,
          .scene = level.scene,
          .counts = account.counts,
          .wall_layers = account.wall_layers,
          .unmapped = account.unmapped,
          .unused = account.unused,
          .unused_layers = account.unused_layers,
          .ignored = account.ignored,
          .guesses = {account.guesses.begin(), account.guesses.end()}};
}

void LevelReport::describe(Fields<LevelReport>& fields) {
  fields.add("file", &LevelReport::file, "As it was given");
  fields.add("level", &LevelReport::level, "Its name");
  fields.add("scene", &LevelReport::scene, "Where its objects went");
  fields.add("counts", &LevelReport::counts, "Of each kind of object, and of solid cells");
  fields.add("wall_layers", &LevelReport::wall_layers, "The layers that were taken as solid");
  fields.add("unmapped", &LevelReport::unmapped,
             "How many there are of each thing that was not understood, and may bear on play");
  fields.add("unused", &LevelReport::unused,
             "How many there are of each other field or kind of tile that was not read");
  fields.add("unused_layers", &LevelReport::unused_layers, "The layers that are only pictures");
  fields.add("ignored", &LevelReport::ignored,
             "How many there are of each thing that the mapping passes over");
  fields.add("guesses", &LevelReport::guesses, "What was assumed, where that changes the meaning");
}

void note_first_mentions(std::vector<LevelReport>& levels) {
  std::set<std::string> mentioned;
  for (LevelReport& level : levels) {
    const auto mention = [&](const std::string& name) {
      if (mentioned.insert(name).second) level.first_unused.push_back(name);
    };
    for (const auto& unused : level.unused) mention(unused.first);
    for (const std::string& layer : level.unused_layers) mention("layer " + layer);
  }
}

}  // namespace satchel::importer
