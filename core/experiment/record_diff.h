#pragma once

#include "model/edit/field_changes.h"
#include "model/project/provenance.h"

namespace satchel::experiment {

enum class ChangeKind : std::uint8_t { added, changed, removed };

constexpr auto names_of(ChangeKind /*tag*/) {
  return std::to_array<std::string_view>({"added", "changed", "removed"});
}

// How one record differs between two projects.
struct RecordDiff {
  std::string kind;
  std::string id;
  ChangeKind change{};
  std::vector<FieldChange> fields;
  std::optional<SourcePlace> source;
  std::optional<std::string> description;

  static RecordDiff of(const Change& change, const Project& before, const Project& after);

  // "item vault_key", "the rules".
  std::string label() const;

  static void describe(Fields<RecordDiff>& fields);
};

// A value of a field, on one line. Null is "none".
std::string shown(const FreeValue& value);
// The same, cut short if it is long.
std::string brief(const FreeValue& value);

}  // namespace satchel::experiment
