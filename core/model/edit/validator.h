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
  // With `adopting`, an unknown category or slot is set aside only the first time.
  explicit Validator(const Project& project, bool adopting = false)
      : project_(project), adopting_(adopting) {}

  Problems problems;
  std::vector<Mention> unresolved;
  std::vector<Mention> unique_values;

  // Makes `record` the patch merged onto the stored record with this key, or else onto `blank`.
  template <class T>
  void merge(const Patch<T>& patch, std::string_view key, const T& blank, Mode mode, Onto onto,
             const Path& path, T& record) {
    const Record* existing = project_.find_record(key);
    check_mode(key, existing != nullptr, mode, path);
    const bool fresh = existing == nullptr || onto == Onto::blank;
    // Assigned apart, so that a batch goes on using the same strings' memory.
    if (fresh) record = blank;
    if (!fresh) record = unpack<T>(*existing);
    patch.apply(record, {problems, path, kUnconstrained, fresh, &blank});
  }

  template <class T>
  void check(T& record, const Path& path) {
    complete(record, path);
    const ReferenceVisitor visitor = [this](const Domain& domain, const Path& at,
                                            std::string& name) {
      check_reference(domain, at, name);
    };
    Codec<T>::visit(record, {visitor, path});
    if constexpr (std::is_same_v<T, Item>) {
      for (const Property& property : project_.properties()) property.visit(record, visitor, path);
    }
  }

 private:
  void check_mode(std::string_view key, bool exists, Mode mode, const Path& path);
  void check_reference(const Domain& domain, const Path& path, const std::string& name);
  void fail(const Path& path, std::string message);

  // What a field table cannot say: defaults and rules that involve more than one field.
  void complete(Item& item, const Path& path);
  void complete(const SceneObject& object, const Path& path);
  void complete(const Inventory& inventory, const Path& path);
  void complete(const LootTable& table, const Path& path);
  void complete(const Recipe& recipe, const Path& path);
  void complete(const Property& property, const Path& path);
  void complete(const Waiver& /*waiver*/, const Path& /*path*/) {}
  void complete(const Rules& /*rules*/, const Path& /*path*/) {}
  void complete(const Script& /*script*/, const Path& /*path*/) {}

  const Project& project_;
  bool adopting_;
  std::unordered_set<std::string> settled_;  // Keys of names that need no second look.
};

}  // namespace satchel
