#include "protocol/commands/listing.h"

namespace satchel {
namespace {

struct UpsertParams {
  Patch<LootTable> value;

  static void describe(Fields<UpsertParams>& fields) {
    fields.add("value", &UpsertParams::value, "Merged onto the table with its id, or makes one")
        .required();
  }
};

Upserted upsert(Draft& draft, const UpsertParams& params) {
  const std::size_t before = draft.project().count(kLootTables);
  std::string id = draft.upsert(params.value, Path("value"));
  return {std::move(id), draft.project().count(kLootTables) > before};
}

struct GetParams : ListParams {
  std::optional<std::string> id;
  std::optional<std::string> after;

  static void describe(Fields<GetParams>& fields) {
    fields.add("id", &GetParams::id, "Give this one table instead of the list");
    fields.add("after", &GetParams::after, "List from the id after this one");
    ListParams::describe(fields);
  }
};

struct GetResult {
  std::optional<Excerpt<LootTable>> table;
  std::optional<Sequence<Excerpt<LootTable>>> tables;
  std::optional<std::string> next;

  static void describe(Fields<GetResult>& fields) {
    fields.add("table", &GetResult::table, "With an id: that table").omit_default();
    fields.add("tables", &GetResult::tables, "In id order").omit_default();
    fields.add("next", &GetResult::next, "The `after` of the next page, if there is one")
        .omit_default();
  }
};

GetResult get(const Project& project, const GetParams& params) {
  if (params.id)
    return {Excerpt<LootTable>{project.get<LootTable>(*params.id, Path("id")),
                               params.mask<LootTable>()}};
  const Page<LootTable> page(project, params,
                             params.after ? key_for(kLootTables, *params.after) : "");
  return {{},
          page.listing(),
          page.has_more ? std::optional(id_in(page.records.back().key())) : std::nullopt};
}

Nothing remove(Draft& draft, const IdParams& params) {
  remove_record(draft, kLootTables, params.id, Path("id"));
  return {};
}

}  // namespace

Commands loot_commands() {
  return {
      command<upsert>(
          "loot.upsert", "Add a loot table, or change one",
          R"({"value": {"id": "crab", "nothing": 2, "entries": [{"item": "herb", "weight": 3, "max": 2}]}})"),
      command<get>("loot.get", "Read the loot tables, or one table", R"({"id": "crab"})"),
      command<remove>("loot.remove", "Remove a loot table that no object uses",
                      R"({"id": "crab"})"),
  };
}

}  // namespace satchel
