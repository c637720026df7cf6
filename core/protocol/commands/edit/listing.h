#pragma once

#include "protocol/dispatch/command.h"

// What the commands of every kind of record have in common.
namespace satchel::protocol {

struct ListParams {
  std::optional<std::int64_t> limit;
  std::optional<std::vector<std::string>> chosen;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("limit", &ListParams::limit, "List at most this many; `next` then says how to go on")
        .at_least(1);
    fields.add("fields", &ListParams::chosen, "Give only these fields of each, and its id");
  }

  template <class T>
  FieldTable::Mask mask() const {
    return chosen ? Fields<T>::get().select(*chosen, Path("fields")) | 1U : FieldTable::kAll;
  }
};

template <class T>
struct Page {
  std::vector<Record> records;
  bool has_more = false;

  Page(const Project& project, const ListParams& params, std::string_view after_key,
       const std::function<bool(const T&)>& filter = {})
      : mask_(params.mask<T>()) {
    project.scan(
        T::kDomain,
        [&](const Record& record) {
          if (filter && !filter(unpack<T>(record))) return true;
          has_more = std::ssize(records) == params.limit;
          if (!has_more) records.push_back(record);
          return !has_more;
        },
        after_key);
  }

  Sequence<Excerpt<T>> listing() const {
    return Sequence<Excerpt<T>>::made_from(records, [mask = mask_](const Record& record) {
      return Excerpt<T>{unpack<T>(record), mask};
    });
  }

 private:
  FieldTable::Mask mask_;
};

struct IdParams {
  std::string id;

  static void describe(Fields<IdParams>& fields);
};

struct Upserted {
  std::string id;
  bool created = false;

  static void describe(Fields<Upserted>& fields);
};

struct Renamed {
  std::int64_t users = 0;

  static void describe(Fields<Renamed>& fields);
};

// Throws `not_found` at `path` if there is no such record.
void remove_record(Draft& draft, const Domain& domain, std::string_view id, const Path& path);

}  // namespace satchel::protocol
