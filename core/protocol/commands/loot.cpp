#include "protocol/commands/library.h"

namespace satchel {
namespace {

struct Keys {
  static constexpr std::string_view kOne = "table";
  static constexpr std::string_view kMany = "tables";
};

using Tables = Library<LootTable, Keys>;

}  // namespace

Commands loot_commands() {
  return {
      command<Tables::upsert>(
          "loot.upsert", "Add a loot table, or change one",
          R"({"value": {"id": "crab", "nothing": 2, "entries": [{"item": "herb", "weight": 3, "max": 2}]}})"),
      command<Tables::get>("loot.get", "Read the loot tables, or one table", R"({"id": "crab"})"),
      command<Tables::remove>("loot.remove", "Remove a loot table that nothing uses",
                              R"({"id": "crab"})"),
  };
}

}  // namespace satchel
