#pragma once

#include <unordered_set>

#include "base/lazy.h"
#include "model/changes.h"
#include "model/project.h"

namespace satchel {

// What a batch of edits did to the records it named.
struct Tally {
  std::int64_t created = 0;
  std::int64_t updated = 0;
  std::int64_t unchanged = 0;
  std::int64_t removed = 0;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("created", &Tally::created, "Records that were new");
    fields.add("updated", &Tally::updated, "Records that changed");
    fields.add("unchanged", &Tally::unchanged, "Records that were already so");
    fields.add("removed", &Tally::removed, "Records that went");
  }
};

// Which of a batch's records may be new.
enum class Mode : std::uint8_t { upsert, create, update };

constexpr auto names_of(Mode /*tag*/) {
  return std::to_array<std::string_view>({"upsert", "create", "update"});
}

// An edit in progress, on its own copy of a project. It gathers problems as it goes, and settle()
// refuses unless the whole is valid, so the order of changes within one command does not matter.
// The templates are defined for each kind of record in draft.cpp.
class Draft {
 public:
  explicit Draft(const Project& base) : project_(base) {}

  const Project& project() const { return project_; }
  const std::vector<Rename>& renames() const { return renames_; }
  Problems& problems() { return problems_; }

  // A new item with nothing set.
  Item blank_item() const;

  // Validates a record and stores it. Problems are placed under `path`.
  template <class T>
  void put(T& record, const Path& path);
  // Merges a patch onto the record that has its id, or onto a new one.
  template <class T>
  T upsert(const Patch<T>& patch, const Path& path, Mode mode = Mode::upsert);
  // The same for many. An id may appear only once.
  template <class T>
  Tally upsert_all(const Sequence<Patch<T>>& patches, const Path& path, Mode mode = Mode::upsert,
                   const std::function<void(const T&)>& on_each = {});

  // Returns false if there is no such record.
  bool remove(std::string_view key, const Path& path);
  // Points every user of a name at another. Returns how many records changed.
  std::int64_t redirect(const Domain& domain, std::string_view from, std::string_view to);
  void clear();

  // Until the next settle(), unknown categories and slots are added instead of refused.
  void adopt_unknown_names() { adopting_ = true; }

  // Throws `invalid` or `in_use` with every problem since the last call.
  void settle();

 private:
  struct Mention {
    const Domain* domain;
    std::string name;
    std::string pointer;
  };

  template <class T>
  T merge(const Patch<T>& patch, const Path& path, Mode mode);
  template <class T>
  Record checked(T& record, const Path& path);

  void check_reference(const Domain& domain, const Path& path, const std::string& name);
  bool adopt(const Domain& domain, const std::string& name);
  void note_removal(const Domain& domain, std::string name, const Path& path);
  void fail(const Path& path, std::string message);

  // What a field table cannot say: defaults and rules that involve more than one field.
  void complete(Item& item, const Path& path);
  void complete(SceneObject& object, const Path& path);
  void complete(Inventory& inventory, const Path& path);
  void complete(LootTable& table, const Path& path);
  void complete(Rules& /*rules*/, const Path& /*path*/) {}
  void complete(Script& /*script*/, const Path& /*path*/) {}

  Project project_;
  Problems problems_;
  std::vector<Rename> renames_;
  std::vector<Mention> unresolved_;
  std::vector<Mention> removed_;
  std::unordered_set<std::string> known_;  // Keys of names already seen to exist.
  std::int64_t last_reserved_id_ = 0;      // Objects of this batch that are not stored yet.
  bool adopting_ = false;
};

}  // namespace satchel
