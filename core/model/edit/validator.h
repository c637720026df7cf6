#pragma once

#include <unordered_set>

#include "base/reflect/lazy.h"
#include "model/project/project.h"

namespace satchel {

// Which of a batch's records may be new.
enum class Mode : std::uint8_t { upsert, create, update };

constexpr auto names_of(Mode /*tag*/) {
  return std::to_array<std::string_view>({"upsert", "create", "update"});
}

// What a patch is merged onto.
enum class Onto : std::uint8_t { existing, blank };

// A name, and the place in a request that gives it.
struct Mention {
  const Domain* domain;
  std::string name;
  std::string pointer;
};

// The item that a new one starts as in this project.
Item blank_item(const Project& project);

// Validates records against a project without changing it, so several can run at once. Names that
// the project lacks are set aside, because the rest of the same edit may yet define them.
class Validator {
 public:
  // With `adopting`, unknown categories and slots are going to be added, so each is noted only
  // once.
  explicit Validator(const Project& project, bool adopting = false)
      : project_(project), adopting_(adopting) {}

  Problems problems;
  std::vector<Mention> unresolved;
  std::vector<Mention> unique_values;

  struct Merging {
    Value patch;
    const void* blank;  // What a new record starts as, and what null resets a field to.
    Mode mode;
    Onto onto;
  };
  // Makes `record` the patch merged onto the stored record with this key, or else onto the blank.
  void merge(const RecordKind& kind, const Merging& merging, std::string_view key, const Path& path,
             void* record);
  // Holds a whole record to its kind's rules, and notes the names that it refers to.
  void check(const RecordKind& kind, void* record, const Path& path);

 private:
  void check_mode(std::string_view key, bool exists, Mode mode, const Path& path);
  void check_reference(const Domain& domain, const Path& path, const std::string& name);

  const Project& project_;
  bool adopting_;
  std::unordered_set<std::string> settled_;  // Keys of names that need no second look.
};

}  // namespace satchel
