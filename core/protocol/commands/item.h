#pragma once

#include "model/draft.h"

namespace satchel {

// Public, because an import sends these typed.
struct ItemBatchParams {
  Sequence<Patch<Item>> items;
  std::vector<std::string> remove;
  Mode mode = Mode::upsert;
  bool add_categories = false;

  static void describe(Fields<ItemBatchParams>& fields);
};

struct ItemBatchResult : Tally {
  std::vector<std::string> categories_added;
  std::vector<std::string> slots_added;

  template <class T>
  static void describe(Fields<T>& fields) {
    Tally::describe(fields);
    fields.add("categories_added", &ItemBatchResult::categories_added, "New categories");
    fields.add("slots_added", &ItemBatchResult::slots_added, "New equipment slots");
  }
};

}  // namespace satchel
