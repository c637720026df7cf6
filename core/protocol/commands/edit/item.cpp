#include <fmt/format.h>

#include "base/text/text.h"
#include "model/edit/spelling.h"
#include "model/project/provenance.h"
#include "protocol/commands/edit/listing.h"

namespace satchel::protocol {
namespace {

struct ItemUpsertParams {
  Patch<Item> value;
  std::optional<std::string> preset;

  static void describe(Fields<ItemUpsertParams>& fields) {
    fields.add("value", &ItemUpsertParams::value,
               "Merged onto the preset, else the existing item, else the defaults");
    fields.add("preset", &ItemUpsertParams::preset,
               "A ready-made item to start from; item.get lists them");
  }
};

Item from_preset(const std::string& name) {
  const auto preset = presets().find(name);
  if (preset != presets().end()) return preset->second;
  Suggestion suggestion(name);
  for (const auto& known : presets()) suggestion.consider(known.first);
  throw error_at(ErrorCode::invalid, "/preset",
                 fmt::format("there is no preset {}{}", quote(name), suggestion.hint()));
}

std::string upsert_preset(Draft& draft, const ItemUpsertParams& params, const Path& path) {
  const Item blank = blank_item(draft.project());
  Item item = from_preset(*params.preset);
  if (!draft.project().defines(kCategories, item.category)) item.category = blank.category;
  params.value.apply(item, {draft.problems(), path, kUnconstrained, false, &blank});
  draft.put(item, path);
  return item.id;
}

Upserted upsert_item(Draft& draft, const ItemUpsertParams& params) {
  const Path path("value");
  const std::size_t before = draft.project().count(kItems);
  if (!params.preset && !params.value.value.exists()) {
    throw error_at(ErrorCode::invalid, "/value",
                   R"("value" is required, unless there is a "preset")");
  }
  std::string id = params.preset ? upsert_preset(draft, params, path)
                                 : draft.upsert(kItems, params.value.value, path);
  return {std::move(id), draft.project().count(kItems) > before};
}

struct ItemBatchParams {
  Sequence<Patch<Item>> items;
  std::vector<std::string> remove;
  Mode mode = Mode::upsert;
  bool add_categories = false;

  static void describe(Fields<ItemBatchParams>& fields) {
    fields
        .add("items", &ItemBatchParams::items,
             "Each is merged onto the item with its id, or makes one")
        .max_count(kMaxBatch);
    fields.add("remove", &ItemBatchParams::remove, "Ids to remove").max_count(kMaxBatch).unique();
    fields.add("mode", &ItemBatchParams::mode, "Whether the items may, must or must not be new");
    fields.add("add_categories", &ItemBatchParams::add_categories,
               "Add unknown categories and slots, instead of refusing");
  }
};

void remove_all(Draft& draft, const ItemBatchParams& params) {
  const Path path("remove");
  const std::set<std::string_view> removing(params.remove.begin(), params.remove.end());
  params.items.for_each([&](const Patch<Item>& item) {
    const std::string_view id = item.value["id"].text();
    if (removing.contains(id))
      draft.problems().push_back({path.pointer(), quote(id) + " is both given and removed"});
  });
  for (std::size_t index = 0; index < params.remove.size(); ++index) {
    remove_record(draft, kItems, params.remove[index], Path(path, index));
  }
}

ItemTally batch_items(Draft& draft, const ItemBatchParams& params) {
  const Inventory before = draft.project().inventory();
  if (params.add_categories) draft.adopt_unknown_names();
  ItemTally result{draft.upsert_all(kItems, untyped(params.items), Path("items"), params.mode)};
  if (!params.remove.empty()) remove_all(draft, params);
  result.removed = std::ssize(params.remove);
  draft.settle();
  result.note_added_names(before, draft.project().inventory());
  return result;
}

struct ItemGetParams : ListParams {
  std::optional<std::string> id;
  std::optional<std::string> category;
  std::optional<std::string> search;
  std::optional<std::string> after;

  static void describe(Fields<ItemGetParams>& fields) {
    fields.add("id", &ItemGetParams::id, "Give this one item instead of the list");
    fields.add("category", &ItemGetParams::category, "List only this category");
    fields.add("search", &ItemGetParams::search, "List only items with this in their id or name");
    fields.add("after", &ItemGetParams::after, "List from the id after this one");
    ListParams::describe(fields);
  }
};

struct Use {
  std::string_view kind;
  FreeValue id;
  std::string path;

  static void describe(Fields<Use>& fields) {
    fields.add("kind", &Use::kind, "object, item, loot table, recipe or setting");
    fields.add("id", &Use::id, "Of the record that uses it");
    fields.add("path", &Use::path, "Where in that record, as a JSON pointer");
  }
};

struct ItemGetResult {
  std::optional<Excerpt<Item>> item;
  std::optional<SourcePlace> source;
  std::optional<Sequence<Excerpt<Item>>> items;
  std::optional<std::string> next;
  Map<std::vector<Use>> usage;
  std::optional<Map<Item>> ready_made;
  std::optional<std::vector<std::string>> categories;
  std::optional<std::vector<std::string>> equip_slots;

  static void describe(Fields<ItemGetResult>& fields) {
    fields.add("item", &ItemGetResult::item, "With an id: that item").omit_default();
    fields.add("source", &ItemGetResult::source, "With an id: where it was imported from")
        .omit_default();
    fields.add("items", &ItemGetResult::items, "The library, in id order").omit_default();
    fields.add("next", &ItemGetResult::next, "The `after` of the next page, if there is one")
        .omit_default();
    fields.add("usage", &ItemGetResult::usage, "What uses each of these items, by item id");
    fields.add("presets", &ItemGetResult::ready_made, "Ready-made items, by name").omit_default();
    fields.add("categories", &ItemGetResult::categories, "The project's categories").omit_default();
    fields.add("equip_slots", &ItemGetResult::equip_slots, "The project's slots").omit_default();
  }
};

void add_usage(const Project& project, const std::string& id, Map<std::vector<Use>>& usage) {
  for (const Record& user : project.users_of(kItems, id)) {
    const Domain& kind = project.kinds().of(user.key()).domain();
    const std::string user_id = &kind == &kObjects ? id_in(user.key()) : encode(id_in(user.key()));
    project.visit_references(user, [&](const Domain& domain, const Path& path, std::string& name) {
      if (&domain == &kItems && name == id)
        usage[id].push_back({kind.noun, {user_id}, path.pointer()});
    });
  }
}

std::function<bool(const Item&)> filter_for(const Project& project, const ItemGetParams& params) {
  if (params.category && !project.defines(kCategories, *params.category)) {
    throw error_at(ErrorCode::invalid, "/category", project.no_such(kCategories, *params.category));
  }
  if (!params.category && !params.search) return {};
  return [&params, text = lowercase(params.search.value_or(""))](const Item& item) {
    return (!params.category || item.category == *params.category) &&
           lowercase(item.id + '\n' + item.name).find(text) != std::string::npos;
  };
}

ItemGetResult get_item(const Project& project, const ItemGetParams& params) {
  ItemGetResult result;
  if (params.id) {
    result.item = {project.get<Item>(*params.id, Path("id")), params.mask<Item>()};
    result.source = source_of(project, key_of(result.item->record));
    add_usage(project, *params.id, result.usage);
    return result;
  }
  const Page<Item> page(project, params, params.after ? key_for(kItems, *params.after) : "",
                        filter_for(project, params));
  result.items = page.listing();
  if (page.has_more) result.next = id_in(page.records.back().key());
  for (const Record& record : page.records) add_usage(project, id_in(record.key()), result.usage);
  result.ready_made = presets();
  result.categories = project.inventory().categories;
  result.equip_slots = project.inventory().equip_slots;
  return result;
}

Nothing remove_item(Draft& draft, const IdParams& params) {
  remove_record(draft, kItems, params.id, Path("id"));
  return {};
}

struct ItemRenameParams {
  std::string from;
  std::string to;

  static void describe(Fields<ItemRenameParams>& fields) {
    fields.add("from", &ItemRenameParams::from, "The id it has").required();
    fields.add("to", &ItemRenameParams::to, "The id to give it").required().name(kItems.max_length);
  }
};

Renamed rename_item(Draft& draft, const ItemRenameParams& given) {
  const ItemRenameParams params{given.from, spelling_in(draft.project(), kItems, given.to)};
  const Path from("from");
  draft.project().get<Item>(params.from, from);
  if (params.from == params.to) return {};
  if (draft.project().defines(kItems, params.to)) {
    throw error_at(ErrorCode::conflict, "/to",
                   fmt::format("there is already an item {}", quote(params.to)));
  }
  // Users first, because the item may be one of them, as its own ammo.
  const std::int64_t users = draft.redirect(kItems, params.from, params.to);
  Item item = draft.project().get<Item>(params.from, from);
  item.id = params.to;
  draft.put(item, Path("to"));
  remove_record(draft, kItems, params.from, from);
  return {users};
}

}  // namespace

Commands item_commands() {
  return {
      command<upsert_item>(
          "item.upsert", "Add an item, or change one",
          R"({"preset": "potion", "value": {"id": "herb", "name": "Healing herb", "heal": 15}})"),
      command<batch_items>(
          "item.batch", "Add, change and remove many items in one step",
          R"({"items": [{"id": "ore", "value": 3}, {"id": "ingot", "value": 12}]})"),
      command<get_item>("item.get", "Read the item library, or one item", R"({"id": "herb"})"),
      command<remove_item>("item.remove", "Remove an item that nothing uses", R"({"id": "ingot"})"),
      command<rename_item>("item.rename", "Change an item's id, and everything that uses it",
                           R"({"from": "ore", "to": "iron_ore"})"),
  };
}

}  // namespace satchel::protocol
