#pragma once

#include "protocol/commands/listing.h"

// Upsert, get and remove, for a kind of record that has a text id and needs nothing more.
// `Keys` names the one and the many in a result.
namespace satchel {

template <class T, class Keys>
struct Library {
  struct UpsertParams {
    Patch<T> value;

    static void describe(Fields<UpsertParams>& fields) {
      fields.add("value", &UpsertParams::value, "Merged onto the one with its id, or makes one")
          .required();
    }
  };

  struct GetParams : ListParams {
    std::optional<std::string> id;
    std::optional<std::string> after;

    static void describe(Fields<GetParams>& fields) {
      fields.add("id", &GetParams::id, "Give this one instead of the list");
      fields.add("after", &GetParams::after, "List from the id after this one");
      ListParams::describe(fields);
    }
  };

  struct GetResult {
    std::optional<Excerpt<T>> one;
    std::optional<Sequence<Excerpt<T>>> many;
    std::optional<std::string> next;

    static void describe(Fields<GetResult>& fields) {
      fields.add(Keys::kOne, &GetResult::one, "With an id: that one").omit_default();
      fields.add(Keys::kMany, &GetResult::many, "In id order").omit_default();
      fields.add("next", &GetResult::next, "The `after` of the next page, if there is one")
          .omit_default();
    }
  };

  static Upserted upsert(Draft& draft, const UpsertParams& params) {
    const std::size_t before = draft.project().count(T::kDomain);
    std::string id = draft.upsert(params.value, Path("value"));
    return {std::move(id), draft.project().count(T::kDomain) > before};
  }

  static GetResult get(const Project& project, const GetParams& params) {
    if (params.id)
      return {Excerpt<T>{project.get<T>(*params.id, Path("id")), params.template mask<T>()}};
    const Page<T> page(project, params, params.after ? key_for(T::kDomain, *params.after) : "");
    return {{},
            page.listing(),
            page.has_more ? std::optional(id_in(page.records.back().key())) : std::nullopt};
  }

  static Nothing remove(Draft& draft, const IdParams& params) {
    remove_record(draft, T::kDomain, params.id, Path("id"));
    return {};
  }
};

}  // namespace satchel
