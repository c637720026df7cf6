#include <fmt/format.h>

#include "base/text.h"
#include "formats/names.h"
#include "importer/source_reader.h"

// The part of SourceReader that sets levels against the project's items and scenes.
namespace satchel {

void SourceReader::place_levels() {
  if (levels_.empty()) return;
  const bool has_item_tables = std::ranges::any_of(
      parts, [](const ReadPart& part) { return part.records.domain == &kItems; });
  for (PendingLevels& pending : levels_) {
    check_level(pending);
    if (context_.save_map)
      pinned.levels.emplace_back(pending.source.job->level).file =
          name_in_saved_map(*pending.source.job);
    add_enum_items(pending, !vocabulary().has_items && !has_item_tables);
  }
  const ItemNames items = item_names();
  std::set<std::string> destinations;
  for (PendingLevels& pending : levels_) {
    for (const Level& level : pending.file.levels) {
      Placement placement = place_objects(level, pending.file, pending.source.job->level, items);
      pending.source.heading.sheet = level.name;
      pending.source.heading.scene = level.scene;
      add_part(pending.source, std::move(placement.objects));
      add_problems(pending.source, std::move(placement.problems));
      report.levels.push_back({pending.source.file, level.name, level.scene, placement.counts,
                               level.wall_layers, placement.unmapped});
      destinations.merge(placement.leads_to);
    }
  }
  for (const LevelReport& level : report.levels) destinations.erase(level.scene);
  if (!destinations.empty())
    snapshot().for_each<SceneObject>(
        [&](const SceneObject& object) { destinations.erase(object.scene); });
  for (const std::string& scene : destinations)
    report.warnings.push_back(
        fmt::format("an exit leads to {}, and there is no such scene yet", quote(scene)));
}

void SourceReader::check_level(const PendingLevels& pending) {
  const LevelRules& rules = pending.source.job->level;
  for (const std::string& layer : rules.walls.value_or(Words())) {
    if (std::ranges::count(pending.file.layers, squash(layer), squash) != 0) continue;
    std::string message = fmt::format("the mapping takes walls from {}, and it has no such layer{}",
                                      quote(layer), did_you_mean(layer, pending.file.layers));
    // Rules for every level may name a layer that only some of them have.
    if (rules.file || levels_.size() == 1) {
      add_problems(pending.source, {{.message = std::move(message)}});
    } else {
      report.warnings.push_back(fmt::format("{}: {}", pending.source.file, message));
    }
  }
  // A Tiled map's scene is its file's name, so this one would take the place of its namesake.
  const fs::path own = pending.source.heading.source;
  for (const satchel::Source& source : sources_of(snapshot())) {
    const std::string_view name = source.file();
    const fs::path other = name;
    if (!rules.scene && other.filename() == own.filename() && other != own &&
        fs::exists(context_.folder / name))
      add_problems(pending.source,
                   {{.message = fmt::format("{} has the same name, and so the same scene; give one "
                                            "of them a `scene` in a mapping file",
                                            name)}});
  }
}

// A project with no items of its own takes them from the enums, and goes on doing so.
void SourceReader::add_enum_items(PendingLevels& pending, bool has_no_items) {
  const LevelRules& rules = pending.source.job->level;
  std::set<std::string> chosen(rules.items_from.begin(), rules.items_from.end());
  for (const std::string& name :
       rules.items_from.empty() ? item_enums(pending.file, rules) : std::set<std::string>()) {
    if (has_no_items || gave_items_before(pending, pending.file.enums[name])) chosen.insert(name);
  }
  std::vector<std::string>& sheets = pending.source.heading.all_sheets;
  std::ranges::transform(pending.file.levels, std::back_inserter(sheets), &Level::name);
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
    FileRecords records = FileRecords::of_json(kItems, encode(patches));
    records.rows = list->second.lines;
    Source source = pending.source;
    source.heading.sheet = "enum " + name;
    source.heading.merge = true;
    add_part(source, std::move(records));
  }
}

bool SourceReader::gave_items_before(const PendingLevels& pending, const NameList& names) {
  const auto kept = std::ranges::find_if(
      names.names, [&](const std::string& id) { return snapshot().defines(kItems, id); });
  if (kept == names.names.end()) return false;
  // An export says that a record was imported, but not from which file.
  const std::string key = key_for(kItems, *kept);
  return std::ranges::any_of(sources_of(snapshot()), [&](const satchel::Source& source) {
    return source.find(key) &&
           (source.file().empty() || source.file() == pending.source.heading.source);
  });
}

ItemNames SourceReader::item_names() {
  ItemNames names;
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

}  // namespace satchel
