#include <fmt/format.h>

#include "base/text/text.h"
#include "model/edit/spelling.h"
#include "protocol/commands/edit/listing.h"

namespace satchel::protocol {
namespace {

Inventory get_inventory(const Project& project, const Nothing& /*params*/) {
  return project.inventory();
}

struct SetInventoryParams {
  Patch<Inventory> patch;

  static void describe(Fields<SetInventoryParams>& fields) {
    fields.add("patch", &SetInventoryParams::patch, "Merged onto the settings").required();
  }
};

Inventory set_inventory(Draft& draft, const SetInventoryParams& params) {
  const Path path("patch");
  const Inventory defaults{.key = std::string(inventory_key_of(draft.project().rules().profile))};
  Inventory inventory = draft.project().inventory();
  params.patch.apply(inventory, {draft.problems(), path, kUnconstrained, false, &defaults});
  draft.put(inventory, path);
  return inventory;
}

enum class NameKind : std::uint8_t { category, slot };

constexpr auto names_of(NameKind /*tag*/) {
  return std::to_array<std::string_view>({"category", "slot"});
}

struct ListedRenameParams {
  NameKind kind{};
  std::string from;
  std::string to;
  bool merge = false;

  static void describe(Fields<ListedRenameParams>& fields) {
    fields.add("kind", &ListedRenameParams::kind, "What to rename").required();
    fields.add("from", &ListedRenameParams::from, "The name it has").required();
    fields.add("to", &ListedRenameParams::to, "The name to give it")
        .required()
        .name(kCategories.max_length);
    fields.add("merge", &ListedRenameParams::merge,
               "If the new name exists, move the items into it");
  }
};

Renamed rename_listed(Draft& draft, const ListedRenameParams& given) {
  const Domain& domain = given.kind == NameKind::category ? kCategories : kSlots;
  ListedRenameParams params = given;
  params.to = spelling_in(draft.project(), domain, given.to);
  if (!draft.project().defines(domain, params.from)) {
    throw error_at(ErrorCode::not_found, "/from", draft.project().no_such(domain, params.from));
  }
  if (params.from == params.to) return {};
  Inventory inventory = draft.project().inventory();
  std::vector<std::string>& names = *inventory.names_in(domain);
  if (!draft.project().defines(domain, params.to)) {
    std::ranges::replace(names, params.from, params.to);
  } else if (params.merge) {
    std::erase(names, params.from);
  } else {
    throw error_at(ErrorCode::conflict, "/to",
                   fmt::format("there is already a {} {}; set \"merge\" to join the two",
                               domain.noun, quote(params.to)));
  }
  draft.put(inventory, Path());
  return {draft.redirect(domain, params.from, params.to)};
}

Rules get_rules(const Project& project, const Nothing& /*params*/) { return project.rules(); }

struct SetRulesParams {
  std::optional<Profile> profile;
  Patch<Rules> patch;

  static void describe(Fields<SetRulesParams>& fields) {
    fields.add("profile", &SetRulesParams::profile,
               "First reset every rule, and the inventory key, to this");
    fields.add("patch", &SetRulesParams::patch, "Then merge this onto the rules");
  }
};

Rules set_rules(Draft& draft, const SetRulesParams& params) {
  const Path path("patch");
  const Rules defaults = Rules::of(params.profile.value_or(draft.project().rules().profile));
  Rules rules = params.profile ? defaults : draft.project().rules();
  params.patch.apply(rules, {draft.problems(), path, kUnconstrained, false, &defaults});
  if (rules.profile != defaults.profile) {
    draft.problems().push_back(
        {"/patch/profile", "a patch cannot change the profile; give \"profile\" beside it"});
  }
  draft.put(rules, path);
  if (params.profile) {
    Inventory inventory = draft.project().inventory();
    inventory.key = inventory_key_of(*params.profile);
    draft.put(inventory, Path());
  }
  return rules;
}

}  // namespace

Commands settings_commands() {
  return {
      command<get_inventory>("inventory.get", "Read the inventory settings"),
      command<set_inventory>(
          "inventory.set", "Change the inventory settings",
          R"({"patch": {"limit": {"property": "weight", "max": 30}, "start": {"herb": 3}}})"),
      command<rename_listed>("inventory.rename", "Rename a category or slot, in every item too",
                             R"({"kind": "category", "from": "Potions", "to": "Remedies"})"),
      command<get_rules>("rules.get", "Read the rules"),
      command<set_rules>("rules.set", "Choose a rule profile, or change single rules",
                         R"({"profile": "arcade", "patch": {"tick_rate": 20}})"),
  };
}

}  // namespace satchel::protocol
