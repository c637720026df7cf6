#include <fmt/format.h>

#include "base/text/number.h"
#include "base/text/text.h"
#include "formats/tables/rows/record_table.h"
#include "formats/tables/rows/row_kinds.h"
#include "model/edit/spelling.h"

namespace satchel::formats {
namespace {

Problem placed(const FileRecords& rows, std::size_t row, std::span<const std::string> path,
               std::string message) {
  Problem problem = rows.place(row, path);
  problem.message = std::move(message);
  return problem;
}

// Gives each row that can be read as a Row, with its index.
template <class Row>
void decode_rows(const FileRecords& rows, Problems& problems,
                 const std::function<void(Row&, std::size_t)>& receive) {
  std::size_t index = 0;
  rows.patches.for_each([&](Value patch) {
    Row row;
    Problems found;
    Codec<Row>::read(patch, row, {found, Path()});
    if (std::is_same_v<Row, LootRow> && !patch["id"].exists())
      found = {{"/id", "every row needs the name of its loot table"}};
    for (Problem& problem : found)
      problems.push_back(
          placed(rows, index, split_pointer(problem.path), std::move(problem.message)));
    if (found.empty()) receive(row, index);
    ++index;
  });
}

// A table's rolls may be on any of its rows, or on all of them.
bool take_setting(std::optional<std::int64_t> given, std::optional<std::int64_t>& setting) {
  if (!setting) setting = given;
  return !given || given == setting;
}

struct LootGroup {
  LootRow settings;
  std::int64_t empty_weight = 0;
  std::vector<LootEntry> entries;
  std::size_t first_row = 0;
  std::vector<std::size_t> entry_rows;

  LootTable merged_onto(LootTable table, const RecordTable& source) const {
    table.id = settings.id;
    table.entries = entries;
    table.nothing = settings.nothing.value_or(0) + empty_weight;
    if (source.has_column_for("rolls")) table.rolls = settings.rolls.value_or(LootTable().rolls);
    return table;
  }
};

}  // namespace

FileRecords recipes_from(const RecordTable& table, const Project& project, Problems& problems) {
  const FileRecords rows = table.rows();
  std::vector<Recipe> recipes;
  std::vector<std::size_t> indexes;
  decode_rows<RecipeRow>(rows, problems, [&](RecipeRow& row, std::size_t index) {
    if (row.id.empty() && !row.outputs.empty()) row.id = row.outputs.begin()->first;
    row.id = spelling_in(project, kRecipes, row.id);
    Recipe& recipe = recipes.emplace_back(project.find<Recipe>(row.id).value_or(Recipe{row.id}));
    if (table.has_column_for("inputs")) recipe.inputs = row.inputs;
    if (table.has_column_for("energy")) recipe.energy = row.energy;
    recipe.outputs = row.outputs;
    for (auto& output : recipe.outputs)
      output.second = std::clamp<std::int64_t>(output.second, 0, INT32_MAX) * row.count;
    indexes.push_back(index);
  });
  FileRecords records = FileRecords::of(recipes);
  for (const std::size_t index : indexes) records.rows.push_back(rows.rows[index]);
  records.place = [place = rows.place, indexes](std::size_t index,
                                                std::span<const std::string> path) {
    return place(indexes[index], path);
  };
  return records;
}

FileRecords loot_from(const RecordTable& table, const Project& project, Problems& problems) {
  const FileRecords rows = table.rows();
  std::vector<LootGroup> groups;
  Map<std::size_t> by_id;
  decode_rows<LootRow>(rows, problems, [&](LootRow& row, std::size_t index) {
    row.id = spelling_in(project, kLootTables, row.id);
    const auto [found, added] = by_id.emplace(row.id, groups.size());
    LootGroup& group = added ? groups.emplace_back(LootGroup{.settings = row, .first_row = index})
                             : groups[found->second];
    for (const auto& [name, member] :
         {std::pair("rolls", &LootRow::rolls), {"nothing", &LootRow::nothing}}) {
      if (!take_setting(row.*member, group.settings.*member))
        problems.push_back(placed(
            rows, index, std::vector<std::string>{name},
            fmt::format("an earlier row of {} says {}", quote(row.id), *(group.settings.*member))));
    }
    if (row.item || row.table) {
      group.entries.push_back(static_cast<const LootEntry&>(row));
      group.entry_rows.push_back(index);
    } else if (!row.nothing) {
      group.empty_weight += std::clamp<std::int64_t>(row.weight, 0, INT32_MAX);
    }
  });

  std::vector<LootTable> tables;
  tables.reserve(groups.size());
  for (const LootGroup& group : groups)
    tables.push_back(
        group.merged_onto(project.find<LootTable>(group.settings.id).value_or(LootTable()), table));
  FileRecords records = FileRecords::of(tables);
  for (const LootGroup& group : groups) records.rows.push_back(rows.rows[group.first_row]);
  records.place = [place = rows.place, groups](std::size_t index,
                                               std::span<const std::string> path) {
    if (path.size() < 2 || path[0] != "entries") return place(groups[index].first_row, path);
    return place(groups[index].entry_rows.at(parse_integer(path[1]).value()), path.subspan(2));
  };
  return records;
}

}  // namespace satchel::formats
