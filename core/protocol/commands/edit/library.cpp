#include <fmt/format.h>

#include <deque>

#include "base/text/text.h"
#include "model/kinds/built_in_kinds.h"
#include "protocol/commands/edit/listing.h"

// Upsert, get and remove, for the kinds of record whose row in the registry asks for them.
namespace satchel::protocol {
namespace {

template <class T>
KindCommands commands_of() {
  KindCommands found;
  for_each_built_in_kind([&]<class Kind>(const KindRow<Kind>& row) {
    if constexpr (std::is_same_v<Kind, T>) found = row.commands;
  });
  return found;
}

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
  std::string id = draft.upsert(T::kDomain, params.value.value, Path("value"));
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
    fields.add(commands_of<T>().one, &RecordGetResult::one, "With an id: that one").omit_default();
    fields.add(commands_of<T>().many, &RecordGetResult::many, "In id order").omit_default();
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

template <class T>
void add_commands(const KindRow<T>& row, Commands& commands) {
  static std::deque<std::string> texts;  // A command only points at its texts.
  const auto keep = [](std::string text) -> std::string_view {
    return texts.emplace_back(std::move(text));
  };
  const auto& [prefix, one, many, example, removal] = row.commands;
  const std::string noun = lowercase(row.names.title);
  const std::string a_noun = (noun.find_first_of("aeio") == 0 ? "an " : "a ") + noun;
  const std::string_view by_id =
      keep(std::string(example.substr(0, example.find_first_of(",}"))) + '}');
  commands.push_back(command<upsert_record<T>>(keep(fmt::format("{}.upsert", prefix)),
                                               keep(fmt::format("Add {}, or change one", a_noun)),
                                               keep(fmt::format(R"({{"value": {}}})", example))));
  commands.push_back(
      command<get_record<T>>(keep(fmt::format("{}.get", prefix)),
                             keep(fmt::format("Read every {}, or one of them", noun)), by_id));
  commands.push_back(command<remove_one<T>>(keep(fmt::format("{}.remove", prefix)),
                                            removal.empty() ? keep("Remove " + a_noun) : removal,
                                            by_id));
}

}  // namespace

Commands library_commands() {
  Commands commands;
  for_each_built_in_kind([&]<class T>(const KindRow<T>& row) {
    // Only a kind with a text id can have these commands at all.
    if constexpr (std::is_same_v<decltype(T::id), std::string>) {
      if (!row.commands.prefix.empty()) add_commands(row, commands);
    }
  });
  return commands;
}

}  // namespace satchel::protocol
