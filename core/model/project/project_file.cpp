#include "model/project/project_file.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "model/project/provenance.h"

#include <utility>

namespace satchel {
namespace {

// Commas get lines of their own. Git then sees an unchanged line between any two records, so
// edits to neighbours merge, and adding a record never touches the one before.
template <class T>
void append_section(std::string_view name, const Project& project, std::string& out) {
  out += fmt::format(",\n\n\"{}\": [", name);
  std::string_view separator = "\n";
  project.for_each<T>([&](const T& record) {
    out += std::exchange(separator, "\n,\n");
    JsonWriter json(out);
    Codec<T>::write(record, {json, true});
  });
  out += "\n]";
}

void append_imported(const Project& project, std::string& out) {
  const std::vector<std::string> keys = imported_keys(project);
  if (keys.empty()) return;
  out += ",\n\n\"imported\": [";
  std::string_view separator = "\n";
  for (const std::string& key : keys) {
    out += std::exchange(separator, "\n,\n");
    JsonWriter(out).text(qualified_id(key));
  }
  out += "\n]";
}

}  // namespace

void ProjectFile::describe(Fields<ProjectFile>& fields) {
  fields.add(kFormatKey, &ProjectFile::format, "The version of this format").required().at_least(1);
  fields.add("inventory", &ProjectFile::inventory, "Inventory settings");
  fields.add("rules", &ProjectFile::rules, "Rules; those left out come from the profile");
  fields.add("properties", &ProjectFile::properties, "Declared properties").any_count();
  fields.add("items", &ProjectFile::items, "The item library").any_count();
  fields.add("loot", &ProjectFile::loot, "Loot tables").any_count();
  fields.add("recipes", &ProjectFile::recipes, "Recipes").any_count();
  fields.add("objects", &ProjectFile::objects, "The objects of every scene").any_count();
  fields.add("scripts", &ProjectFile::scripts, "World scripts").any_count();
  fields.add("waivers", &ProjectFile::waivers, "Accepted findings").any_count();
  fields
      .add("imported", &ProjectFile::imported,
           "The records that came from tables and scripts, such as item:herb; under a manifest, "
           "one that no file gives any longer is gone")
      .any_count()
      .omit_default();
}

void ProjectFile::replace(Draft& draft, const Path& path) const {
  if (format > kFormat) {
    throw error_at(ErrorCode::invalid, Path(path, kFormatKey).pointer(),
                   fmt::format("this project has format {}, and this Satchel reads up to {}; "
                               "upgrade Satchel",
                               format, kFormat));
  }
  draft.clear();

  const Path rules_path(path, "rules");
  Rules as_written;
  Problems reported_below;
  rules.apply(as_written, {reported_below, rules_path});
  const Rules profile = Rules::of(as_written.profile);
  Rules new_rules = profile;
  rules.apply(new_rules, {draft.problems(), rules_path, kUnconstrained, true, &profile});
  draft.put(new_rules, rules_path);

  const Path inventory_path(path, "inventory");
  Inventory new_inventory{.key = std::string(inventory_key_of(profile.profile))};
  inventory.apply(new_inventory, {draft.problems(), inventory_path});
  draft.put(new_inventory, inventory_path);

  draft.upsert_all(properties, Path(path, "properties"));
  draft.upsert_all(items, Path(path, "items"));
  draft.upsert_all(loot, Path(path, "loot"));
  draft.upsert_all(recipes, Path(path, "recipes"));
  draft.upsert_all(objects, Path(path, "objects"));
  draft.upsert_all(scripts, Path(path, "scripts"));
  draft.upsert_all(waivers, Path(path, "waivers"));

  std::vector<std::string> keys;
  for (const std::string& entry : imported) {
    const std::optional<std::string> key = key_from_qualified_id(entry);
    if (!key)
      draft.problems().push_back(
          {Path(Path(path, "imported"), keys.size()).pointer(),
           "must be a kind and an id, such as item:herb, not " + quote(entry)});
    keys.push_back(key.value_or(""));
  }
  draft.set_imported(std::move(keys));
}

bool looks_like_a_project(std::string_view text) {
  return trim(without_byte_order_mark(text)).starts_with('{') &&
         text.find("\"satchel\":") != std::string_view::npos;
}

Project read_project(Value document) {
  Draft draft{Project()};
  decode<ProjectFile>(document).replace(draft, Path());
  draft.settle();
  return draft.project();
}

std::string write_project(const Project& project) {
  std::string out =
      fmt::format("{{\n\"{}\": {},\n\n\"inventory\": {},\n\n\"rules\": {}", ProjectFile::kFormatKey,
                  ProjectFile::kFormat, encode(project.inventory()), encode(project.rules()));
  append_section<Property>("properties", project, out);
  append_section<Item>("items", project, out);
  append_section<LootTable>("loot", project, out);
  append_section<Recipe>("recipes", project, out);
  append_section<SceneObject>("objects", project, out);
  append_section<Script>("scripts", project, out);
  append_section<Waiver>("waivers", project, out);
  append_imported(project, out);
  return out += "\n}\n";
}

}  // namespace satchel
