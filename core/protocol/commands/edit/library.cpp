#include "protocol/commands/edit/listing.h"

// Upsert, get and remove, for the kinds of record that have a text id and need nothing more.
namespace satchel::protocol {
namespace {

// What a result calls one of them, and many.
template <class T>
constexpr std::array<std::string_view, 2> kKeys;
template <>
constexpr std::array<std::string_view, 2> kKeys<LootTable>{"table", "tables"};
template <>
constexpr std::array<std::string_view, 2> kKeys<Recipe>{"recipe", "recipes"};
template <>
constexpr std::array<std::string_view, 2> kKeys<Property>{"property", "properties"};
template <>
constexpr std::array<std::string_view, 2> kKeys<Waiver>{"waiver", "waivers"};

template <class T>
struct UpsertParams {
  Patch<T> value;

  static void describe(Fields<UpsertParams>& fields) {
    fields.add("value", &UpsertParams::value, "Merged onto the one with its id, or makes one")
        .required();
  }
};

template <class T>
Upserted upsert(Draft& draft, const UpsertParams<T>& params) {
  const std::size_t before = draft.project().count(T::kDomain);
  std::string id = draft.upsert(params.value, Path("value"));
  return {std::move(id), draft.project().count(T::kDomain) > before};
}

struct GetParams : ListParams {
  std::optional<std::string> id;
  std::optional<std::string> after;

  static void describe(Fields<GetParams>& fields) {
    fields.add("id", &GetParams::id, "Give this one instead of the list");
    fields.add("after", &GetParams::after, "List from the id after this one");
    ListParams::describe(fields);
  }
};

template <class T>
struct GetResult {
  std::optional<Excerpt<T>> one;
  std::optional<Sequence<Excerpt<T>>> many;
  std::optional<std::string> next;

  static void describe(Fields<GetResult>& fields) {
    fields.add(kKeys<T>[0], &GetResult::one, "With an id: that one").omit_default();
    fields.add(kKeys<T>[1], &GetResult::many, "In id order").omit_default();
    fields.add("next", &GetResult::next, "The `after` of the next page, if there is one")
        .omit_default();
  }
};

template <class T>
GetResult<T> get(const Project& project, const GetParams& params) {
  if (params.id) return {Excerpt<T>{project.get<T>(*params.id, Path("id")), params.mask<T>()}};
  const Page<T> page(project, params, params.after ? key_for(T::kDomain, *params.after) : "");
  return {{},
          page.listing(),
          page.has_more ? std::optional(id_in(page.records.back().key())) : std::nullopt};
}

template <class T>
Nothing remove(Draft& draft, const IdParams& params) {
  remove_record(draft, T::kDomain, params.id, Path("id"));
  return {};
}

}  // namespace

Commands library_commands() {
  return {
      command<upsert<LootTable>>(
          "loot.upsert", "Add a loot table, or change one",
          R"({"value": {"id": "crab", "nothing": 2, "entries": [{"item": "herb", "weight": 3, "max": 2}]}})"),
      command<get<LootTable>>("loot.get", "Read the loot tables, or one table",
                              R"({"id": "crab"})"),
      command<remove<LootTable>>("loot.remove", "Remove a loot table that nothing uses",
                                 R"({"id": "crab"})"),
      command<upsert<Recipe>>(
          "recipe.upsert", "Add a recipe, or change one",
          R"({"value": {"id": "tonic", "inputs": {"herb": 3}, "outputs": {"potion": 1}, "energy": 2}})"),
      command<get<Recipe>>("recipe.get", "Read the recipes, or one recipe", R"({"id": "tonic"})"),
      command<remove<Recipe>>("recipe.remove", "Remove a recipe", R"({"id": "tonic"})"),
      command<upsert<Property>>("property.upsert",
                                "Declare a custom property, and hold every item to it",
                                R"({"value": {"id": "weight", "type": "number", "min": 0}})"),
      command<get<Property>>("property.get", "Read the declared properties, or one of them",
                             R"({"id": "weight"})"),
      command<remove<Property>>("property.remove",
                                "Remove a declaration; the items keep their values",
                                R"({"id": "weight"})"),
      command<upsert<Waiver>>(
          "waiver.upsert", "Accept findings of project.check, with a reason",
          R"({"value": {"id": "later", "rule": "unobtainable", "items": ["herb"], "reason": "Chapter 2"}})"),
      command<get<Waiver>>("waiver.get", "Read the waivers, or one waiver", R"({"id": "later"})"),
      command<remove<Waiver>>("waiver.remove", "Remove a waiver", R"({"id": "later"})"),
  };
}

}  // namespace satchel::protocol
