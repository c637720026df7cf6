#include "formats/levels/tiled_properties.h"

#include "formats/names.h"

namespace satchel::tiled {
namespace {

using Properties = Map<std::vector<std::string>>;

// Nothing outside a repository counts, because another checkout would not have it.
std::optional<fs::path> find_project(fs::path folder, FileSource& files) {
  for (std::error_code unlisted;; folder = folder.parent_path()) {
    for (const FileSource::Entry& entry : files.list(folder)) {
      if (entry.path.extension() == ".tiled-project") return entry.path;
    }
    if (fs::exists(folder / ".git", unlisted) || folder == folder.parent_path()) return {};
  }
}

// Those that are there already stay. In JSON, a class's members are an object, and so were all
// properties before Tiled 1.2.
void add_missing(Value given, Properties& all) {
  for (const Value property : given) {
    const Value value = given.is_list() ? property["value"] : property;
    if (value.is_map() || property["type"].text() == "class") {
      add_missing(value.is_map() ? value : property["properties"], all);
      continue;
    }
    const auto [field, added] =
        all.try_emplace(squash(given.is_list() ? property["name"].text() : property.key()));
    if (!added) continue;
    if (property["type"].text() != "object") {
      field->second.emplace_back(value.text());
    } else if (value.text() != "0") {
      field->second.push_back(Entity::kReference + std::string(value.text()));
    }
    for (const Value element : value) field->second.emplace_back(element["value"].text());
    std::erase(field->second, "");
  }
}

}  // namespace

Value inherited(const Ancestry& ancestry, std::string_view key) {
  for (const Value owner : ancestry) {
    if (const Value value = owner[key];
        value.exists() && (!value.is_text() || !value.text().empty()))
      return value;
  }
  return {};
}

// An object's is its `type`, except in Tiled 1.9. A layer's is its `class`.
std::string_view type_in(const Ancestry& ancestry) {
  for (const Value owner : ancestry) {
    for (const std::string_view key : {"class", "type"}) {
      if (!owner[key].text().empty()) return owner[key].text();
    }
  }
  return {};
}

Classes::Classes(const fs::path& folder, FileSource& files) {
  const std::optional<fs::path> project = find_project(resolve(folder / "."), files);
  if (!project) return;
  project_ = read_level_part(*project, files);
  for (const Value type : project_.root()["propertyTypes"])
    members_.emplace(type["name"].text(), type["members"]);
}

Properties Classes::properties_in(const Ancestry& ancestry) const {
  Properties all;
  for (const Value owner : ancestry) add_missing(owner["properties"], all);
  add_missing(members_of(type_in(ancestry)), all);
  for (const Value owner : ancestry) {
    for (const Value property : owner["properties"])
      add_missing(members_of(property["propertytype"].text()), all);
  }
  return all;
}

std::optional<bool> Classes::says_solid(const Ancestry& ancestry) const {
  for (const auto& [name, values] : properties_in(ancestry)) {
    if (is_among(name, "solid collides collide collision collidable blocked") && !values.empty())
      return values.front() == "true";
  }
  return std::nullopt;
}

Value Classes::members_of(std::string_view name) const {
  const auto found = members_.find(name);
  return found == members_.end() ? Value() : found->second;
}

}  // namespace satchel::tiled
