#pragma once

#include "base/reflect/fields.h"
#include "base/reflect/free_value.h"
#include "model/kinds/record_kind.h"

namespace satchel {

// One value that differs between two versions of a record. Null stands for none.
struct FieldChange {
  std::string field;  // Dotted: properties.weight. A list is one value.
  FreeValue before;
  FreeValue after;

  static void describe(Fields<FieldChange>& fields);
};

// In field order. A record that is added or removed is compared with the defaults.
std::vector<FieldChange> field_changes(const Change& change, const Kinds& kinds);

// What `later` does to the fields that `earlier` changed in the same record.
std::vector<FieldChange> overwritten_fields(const Change& earlier, const Change& later,
                                            const Kinds& kinds);

}  // namespace satchel
