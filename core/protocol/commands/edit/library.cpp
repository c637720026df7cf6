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
struct RecordUpsertParams {
  Patch<T> value;

  static void describe(Fields<RecordUpsertParams>& fields) {
    fields.add("value", &RecordUpsertParams::value, "Merged onto the one with its id, or makes one")
        .required();
  }
};

template <class T>
Upserted upsert_record(Draft& draft, const RecordUpsertParams<T>& params) {
  const std::size_t before = draft.project().count(T::kDomain);
  std::string id = draft.upsert(params.value, Path("value"));
  return {std::move(id), draft.project().count(T::kDomain) > before};
}

struct RecordGetParams : ListParams {
  std::optional<std::string> id;
  std::optional<std::string> after;

  static void describe(Fields<RecordGetParams>& fields) {
    fields.add("id", &RecordGetParams::id, "Give this one instead of the list");
    fields.add("after", &RecordGetParams::after, "List from the id after this one");
    ListParams::describe(fields);
  }
};

template <class T>
struct RecordGetResult {
  std::optional<Excerpt<T>> one;
  std::optional<Sequence<Excerpt<T>>> many;
  std::optional<std::string> next;

  static void describe(Fields<RecordGetResult>& fields) {
    fields.add(kKeys<T>[0], &RecordGetResult::one, "With an id: that one").omit_default();
    fields.add(kKeys<T>[1], &RecordGetResult::many, "In id order").omit_default();
    fields.add("next", &RecordGetResult::next, "The `after` of the next page, if there is one")
        .omit_default();
  }
};

template <class T>
RecordGetResult<T> get_record(const Project& project, const RecordGetParams& params) {
  if (params.id) return {Excerpt<T>{project.get<T>(*params.id, Path("id")), params.mask<T>()}};
  const Page<T> page(project, params, params.after ? key_for(T::kDomain, *params.after) : "");
  return {{},
          page.listing(),
          page.has_more ? std::optional(id_in(page.records.back().key())) : std::nullopt};
}

template <class T>
Nothing remove_one(Draft& draft, const IdParams& params) {
  remove_record(draft, T::kDomain, params.id, Path("id"));
  return {};
}

}  // namespace

Commands library_commands() {
  return {
      command<upsert_record<LootTable>>(
          "loot.upsert", "Add a loot table, or change one",
          R"({"value": {"id": "crab", "nothing": 2, "entries": [{"item": "herb", "weight": 3, "max": 2}]}})"),
      command<get_record<LootTable>>("loot.get", "Read the loot tables, or one table",
                                     R"({"id": "crab"})"),
      command<remove_one<LootTable>>("loot.remove", "Remove a loot table that nothing uses",
                                     R"({"id": "crab"})"),
      command<upsert_record<Recipe>>(
          "recipe.upsert", "Add a recipe, or change one",
          R"({"value": {"id": "tonic", "inputs": {"herb": 3}, "outputs": {"potion": 1}, "energy": 2}})"),
      command<get_record<Recipe>>("recipe.get", "Read the recipes, or one recipe",
                                  R"({"id": "tonic"})"),
      command<remove_one<Recipe>>("recipe.remove", "Remove a recipe", R"({"id": "tonic"})"),
      command<upsert_record<Property>>(
          "property.upsert", "Declare a custom property, and hold every item to it",
          R"({"value": {"id": "weight", "type": "number", "min": 0}})"),
      command<get_record<Property>>("property.get", "Read the declared properties, or one of them",
                                    R"({"id": "weight"})"),
      command<remove_one<Property>>("property.remove",
                                    "Remove a declaration; the items keep their values",
                                    R"({"id": "weight"})"),
      command<upsert_record<Waiver>>(
          "waiver.upsert", "Accept findings of project.check, with a reason",
          R"({"value": {"id": "later", "rule": "unobtainable", "items": ["herb"], "reason": "Chapter 2"}})"),
      command<get_record<Waiver>>("waiver.get", "Read the waivers, or one waiver",
                                  R"({"id": "later"})"),
      command<remove_one<Waiver>>("waiver.remove", "Remove a waiver", R"({"id": "later"})"),
  };
}

}  // namespace satchel::protocol
