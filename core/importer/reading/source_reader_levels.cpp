#include <fmt/format.h>

#include "base/json/locator.h"
#include "base/text/text.h"
#include "formats/names.h"
#include "importer/reading/source_reader.h"

// The part of SourceReader that sets levels against the project's items and scenes.
namespace satchel::importer {
namespace {

bool has_file(FileSource& files, const fs::path& file) {
  return std::ranges::any_of(files.list(file.parent_path()), [&](const FileSource::Entry& entry) {
    return entry.path.filename() == file.filename();
  });
}

}  // namespace

void SourceReader::place_levels() {
  if (levels_.empty()) return;
  drop_maps_of_worlds();
  refuse_namesakes();
  const bool has_item_tables = std::ranges::any_of(
      parts, [](const ReadPart& part) { return part.records.domain == &kItems; });
  for (PendingLevels& pending : levels_) {
    check_level(pending);
    if (context_.save_map)
      pinned.levels.emplace_back(pending.source.job->level).file =
          name_in_saved_map(*pending.source.job);
    add_enum_items(pending, !vocabulary().has_items && !has_item_tables);
  }
  const formats::ItemNames items = item_names();
  Map<std::string> scenes;
  for (const PendingLevels& pending : levels_) {
    for (const formats::Level& level : pending.file.levels) scenes.emplace(level.name, level.scene);
  }
  std::set<std::string> destinations;
  for (PendingLevels& pending : levels_) place_file(pending, items, scenes, destinations);
  note_first_mentions(report.levels);
  for (const LevelReport& level : report.levels) destinations.erase(level.scene);
  if (!destinations.empty())
    snapshot().for_each<SceneObject>(
        [&](const SceneObject& object) { destinations.erase(object.scene); });
  for (const std::string& scene : destinations)
    report.warnings.push_back(
        fmt::format("an exit leads to {}, and there is no such scene yet", quote(scene)));
}

// A pattern such as maps/* gives a world and its maps too. Each map is placed once, by its world.
void SourceReader::drop_maps_of_worlds() {
  std::map<fs::path, std::string> worlds;
  for (const PendingLevels& pending : levels_) {
    for (const formats::Level& level : pending.file.levels) {
      if (level.file.empty()) continue;
      const auto [world, is_new] = worlds.try_emplace(resolve(level.file), pending.source.file);
      if (is_new) continue;
      add_problems(pending.source,
                   {{.message = fmt::format("{} is in {} too, and a map can be in only one place",
                                            quote(level.name), world->second),
                     .line = level.line}});
    }
  }
  std::erase_if(levels_, [&](const PendingLevels& pending) {
    return worlds.contains(resolve(pending.source.job->file));
  });
}

void SourceReader::place_file(PendingLevels& pending, const formats::ItemNames& items,
                              const Map<std::string>& scenes, std::set<std::string>& destinations) {
  Source& source = pending.source;
  for (const std::string& warning : pending.file.warnings)
    report.warnings.push_back(fmt::format("{}: {}", source.file, warning));
  std::vector<formats::Placement> placements = naming_file(source.file, [&] {
    return formats::place_objects(pending.file, source.job->level, items, scenes);
  });
  for (std::size_t index = 0; index < placements.size(); ++index) {
    const formats::Level& level = pending.file.levels[index];
    formats::Placement& placement = placements[index];
    source.heading.sheet = level.name;
    source.heading.scene = level.scene;
    add_part(source, std::move(placement.objects));
    add_problems(source, std::move(placement.problems));
    report.levels.push_back(LevelReport::of(source.file, level, placement.account));
    for (const std::string& warning : placement.account.warnings)
      report.warnings.push_back(fmt::format("{}, {}: {}", source.file, level.name, warning));
    destinations.merge(placement.leads_to);
  }
}

void SourceReader::check_level(const PendingLevels& pending) {
  const formats::LevelRules& rules = pending.source.job->level;
  for (const std::string& layer : rules.walls.value_or(formats::Words())) {
    if (std::ranges::count(pending.file.layers, formats::squash(layer), formats::squash) != 0)
      continue;
    std::string message = fmt::format("the mapping takes walls from {}, and it has no such layer{}",
                                      quote(layer), did_you_mean(layer, pending.file.layers));
    // Rules for every level may name a layer that only some of them have.
    if ((rules.file && !is_glob(*rules.file)) || levels_.size() == 1) {
      add_problems(pending.source, {{.message = std::move(message)}});
    } else {
      report.warnings.push_back(fmt::format("{}: {}", pending.source.file, message));
    }
  }
}

// A Tiled map's scene is its file's name, so it would run together with a namesake in another
// folder.
void SourceReader::refuse_namesakes() {
  std::multimap<fs::path, fs::path> by_file_name;
  const auto add = [&](const fs::path& source) { by_file_name.emplace(source.filename(), source); };
  for (const PendingLevels& pending : levels_) {
    if (!pending.source.job->level.scene) add(pending.source.heading.source);
  }
  for (const satchel::Source& known : sources_of(snapshot())) add(known.file());
  for (const PendingLevels& pending : levels_) {
    if (pending.source.job->level.scene) continue;
    const fs::path own = pending.source.heading.source;
    const auto [first, last] = by_file_name.equal_range(own.filename());
    const auto other = std::find_if(first, last, [&](const auto& named) {
      return named.second != own && has_file(context_.files, context_.folder / named.second);
    });
    if (other == last) continue;
    add_problems(pending.source,
                 {{.message = fmt::format("{} has the same name, and so the same scene; give one "
                                          "of them a `scene` in a mapping file",
                                          other->second.string())}});
  }
}

// A project with no items of its own takes them from the enums, and goes on doing so.
void SourceReader::add_enum_items(PendingLevels& pending, bool has_no_items) {
  const formats::LevelRules& rules = pending.source.job->level;
  std::set<std::string> chosen(rules.items_from.begin(), rules.items_from.end());
  for (const std::string& name : rules.items_from.empty() ? formats::item_enums(pending.file, rules)
                                                          : std::set<std::string>()) {
    if (has_no_items || gave_items_before(pending, pending.file.enums[name])) chosen.insert(name);
  }
  std::vector<std::string>& sheets = pending.source.heading.all_sheets;
  std::ranges::transform(pending.file.levels, std::back_inserter(sheets), &formats::Level::name);
  for (const auto& list : pending.file.enums) sheets.push_back("enum " + list.first);

  for (const std::string& name : chosen) {
    const auto list = pending.file.enums.find(name);
    if (list == pending.file.enums.end()) {
      add_problems(
          pending.source,
          {{.message = fmt::format("the mapping takes items from {}, and it has no such enum",
                                   quote(name))}});
      continue;
    }
    std::vector<Map<std::string>> patches;
    for (const std::string& id : list->second.names) patches.push_back({{"id", id}});
    formats::FileRecords records = formats::FileRecords::of_json(kItems, encode(patches));
    records.rows = list->second.lines;
    Source source = pending.source;
    source.heading.sheet = "enum " + name;
    source.heading.merge = true;
    add_part(source, std::move(records));
  }
}

bool SourceReader::gave_items_before(const PendingLevels& pending, const formats::NameList& names) {
  const auto kept = std::ranges::find_if(
      names.names, [&](const std::string& id) { return snapshot().defines(kItems, id); });
  if (kept == names.names.end()) return false;
  const std::string key = key_for(kItems, *kept);
  if (const auto place = source_of(snapshot(), key))
    return place->file == pending.source.heading.source;
  // An export says that a record was imported, but not from which file.
  return imported_keys(snapshot()).contains(key);
}

formats::ItemNames SourceReader::item_names() {
  formats::ItemNames names;
  snapshot().scan(kItems, [&](const Record& item) {
    names.add(item.key().substr(1));
    return true;
  });
  for (const ReadPart& part : parts) {
    if (part.records.domain == &kItems)
      part.records.patches.for_each([&](Value item) { names.add(item["id"].text()); });
  }
  return names;
}

}  // namespace satchel::importer
