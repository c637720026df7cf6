#pragma once

#include "model/edit/draft.h"

namespace satchel {

// A whole project as JSON: what `satchel export` writes and a team commits.
struct ProjectFile {
  static constexpr std::int64_t kFormat = 1;
  static constexpr std::string_view kFormatKey = "satchel";

  std::int64_t format = kFormat;
  Patch<Inventory> inventory;
  Patch<Rules> rules;
  Sequence<Patch<Property>> properties;
  Sequence<Patch<Item>> items;
  Sequence<Patch<LootTable>> loot;
  Sequence<Patch<Recipe>> recipes;
  Sequence<Patch<SceneObject>> objects;
  Sequence<Patch<Script>> scripts;
  Sequence<Patch<Waiver>> waivers;
  std::vector<std::string> imported;

  // Whether a document is a project, and not a table.
  static bool is_one(Value document) { return document[kFormatKey].is_number(); }

  // Makes the draft hold this project and nothing else.
  void replace(Draft& draft, const Path& path) const;

  static void describe(Fields<ProjectFile>& fields);
};

// Whether a file is meant to be an exported project, even if it does not parse.
bool looks_like_a_project(std::string_view text);

// Throws every problem in the document at once.
Project read_project(Value document);

// Sorted, one record a line, without defaults, and with a list of the records that were imported.
std::string write_project(const Project& project);

}  // namespace satchel
