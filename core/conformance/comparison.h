#pragma once

#include "base/reflect/fields.h"
#include "base/reflect/free_value.h"

// Comparing what two programs say, when one knows only some of the keys and may spell them in its
// own way.
namespace satchel::conformance {

// A place where the two sides differ. What a side has not got there is null.
struct Divergence {
  std::vector<std::string> path;
  FreeValue satchel;
  FreeValue adapter;

  std::string dotted_path() const;
  static void describe(Fields<Divergence>& fields);
};

// Some of the keys of a declared type. A key is a dotted path of field names, and passes through
// lists and maps: `player.entries.count` is the count of each entry.
class Selection {
 public:
  explicit Selection(const Outline& outline) : outline_(&outline.unwrapped()) {}

  // Throws `invalid`, with a suggestion, if the type has no such key.
  void add(std::string_view key);
  std::vector<std::string> top_keys() const;

  // Returns the selected keys as canonical JSON: sorted, with defaults filled in, and with no zero
  // or empty member in a map.
  std::string extract(Value value) const;

 private:
  void write(Value value, const Outline& outline, JsonWriter& json) const;
  void write_record(Value record, const Outline& outline, JsonWriter& json) const;
  void write_map(Value map, const Outline& element, JsonWriter& json) const;
  const Selection* part_for(const Field& field) const;

  const Outline* outline_;
  const Field* field_ = nullptr;
  std::vector<Selection> parts_;
  bool is_whole_ = false;
};

// Lists the differences between two results of Selection::extract. Numbers match as they do in
// scenarios, and lists must match whole.
std::vector<Divergence> divergences(const std::string& satchel, const std::string& adapter,
                                    std::vector<std::string> path = {});

}  // namespace satchel::conformance
