#include "experiment/record_diff.h"

#include <fmt/format.h>

#include "analysis/wording.h"
#include "base/json/json.h"
#include "base/text/text.h"
#include "model/project/labels.h"
#include "scenario/writer.h"

namespace satchel::experiment {

RecordDiff RecordDiff::of(const Change& change, const Project& before, const Project& after) {
  const Project& holder = change.after ? after : before;
  ChangeKind kind = change.after ? ChangeKind::changed : ChangeKind::removed;
  if (!change.before) kind = ChangeKind::added;
  RecordDiff diff{std::string(noun_in(change.key())),
                  id_in(change.key()),
                  kind,
                  field_changes(change, holder.kinds()),
                  source_of(holder, change.key()),
                  describe_object(change.after ? change.after : change.before)};
  if (diff.change == ChangeKind::changed) return diff;
  std::erase_if(diff.fields, [](const FieldChange& field) { return field.field == "id"; });
  // The record was added or removed, so the other side has no values, not even defaults.
  const auto absent = change.after ? &FieldChange::before : &FieldChange::after;
  for (FieldChange& field : diff.fields) field.*absent = FreeValue();
  return diff;
}

std::string RecordDiff::label() const {
  return kind == kSettings.noun ? "the " + id
                                : fmt::format("{} {}{}", kind, analysis::bare(id),
                                              description ? " " + *description : "");
}

void RecordDiff::describe(Fields<RecordDiff>& fields) {
  fields.add("kind", &RecordDiff::kind, "Such as item, object or setting");
  fields.add("id", &RecordDiff::id, "The record's id");
  fields.add("change", &RecordDiff::change, "What became of it");
  fields.add("fields", &RecordDiff::fields,
             "Those that differ; for a whole record, from the defaults");
  fields.add("source", &RecordDiff::source, "Where it was imported from").omit_default();
  fields
      .add("description", &RecordDiff::description,
           "Of an object: its name or place, and its scene")
      .omit_default();
}

std::string shown(const FreeValue& value) {
  return value == FreeValue() ? "none" : scenario::spelt(parse_json(value.json).root());
}

std::string brief(const FreeValue& value) {
  constexpr std::size_t kLongest = 160;
  return shortened(shown(value), kLongest);
}

}  // namespace satchel::experiment
