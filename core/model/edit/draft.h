#pragma once

#include "model/edit/changes.h"
#include "model/edit/object_ids.h"
#include "model/edit/validator.h"
#include "model/project/imported.h"

namespace satchel {

// What a batch of edits did to the records it named.
struct Tally {
  std::int64_t created = 0;
  std::int64_t updated = 0;
  std::int64_t unchanged = 0;
  std::int64_t removed = 0;

  void count(const Change& change);

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("created", &Tally::created, "Records that were new");
    fields.add("updated", &Tally::updated, "Records that changed");
    fields.add("unchanged", &Tally::unchanged, "Records that were already so");
    fields.add("removed", &Tally::removed, "Records that went");
  }
};

// The same, for a batch that may bring categories and slots of its own.
struct ItemTally : Tally {
  std::vector<std::string> categories_added;
  std::vector<std::string> slots_added;

  void note_added_names(const Inventory& before, const Inventory& after);

  template <class T>
  static void describe(Fields<T>& fields) {
    Tally::describe(fields);
    fields.add("categories_added", &ItemTally::categories_added, "New categories");
    fields.add("slots_added", &ItemTally::slots_added, "New equipment slots");
  }
};

// An edit in progress, on its own copy of a project. It gathers problems as it goes, and settle()
// refuses unless the whole is valid, so the order of changes within one command does not matter.
class Draft {
 public:
  using PathOf = std::function<Path(std::size_t)>;
  // What the patch with this index became.
  struct Staged {
    Record record;
    std::size_t index;
  };
  struct Upserts {
    Tally tally;
    std::vector<Staged> records;  // In key order.
  };

  // `id_policy` is asked only when an object needs an id.
  explicit Draft(const Project& base, std::function<IdPolicy()> id_policy = {})
      : project_(base), id_policy_(std::move(id_policy)) {}

  const Project& project() const { return project_; }
  const std::vector<Rename>& renames() const { return renames_; }
  Problems& problems() { return problems_; }

  // Validates a record and stores it. Problems are placed under `path`.
  template <class T>
  void put(T& record, const Path& path) {
    Validator validator(project_);
    validator.check(project_.kinds().of(key_of(record)), &record, path);
    take_findings(validator);
    if constexpr (std::is_same_v<T, Inventory>) note_removed_names(record, path);
    project_.put(pack(record));
  }

  // Merges each patch onto the record that has its id, or onto a new one, on all cores. An id may
  // appear only once. `path_of` gives the place of each by its index.
  Upserts upsert_each(const Domain& domain, const Sequence<Value>& patches, const PathOf& path_of,
                      Mode mode, Onto onto);
  // The same for patches that are listed at `list`.
  Tally upsert_all(const Domain& domain, const Sequence<Value>& patches, const Path& list,
                   Mode mode = Mode::upsert);
  // The same for one patch. Returns the id.
  std::string upsert(const Domain& domain, Value patch, const Path& path);

  // The id that each object has, or will be given.
  std::vector<std::int64_t> ids_for(const Sequence<Value>& objects) const;

  // Returns false if there is no such record.
  bool remove(std::string_view key, const Path& path);
  // Points every user of a name at another. Returns how many records changed.
  std::int64_t redirect(const Domain& domain, std::string_view from, std::string_view to);

  // Starts again from the content of a new project.
  void clear() { project_.clear(); }
  void set_imported(const ImportedRecords& records);

  // The project, for an import to note where its records came from. After this call the draft does
  // not count as an edit by hand.
  Project& provenance() {
    from_files_ = true;
    return project_;
  }
  bool is_from_files() const { return from_files_; }

  // Until the next settle(), unknown categories and slots are added instead of refused.
  void adopt_unknown_names() { adopting_ = true; }

  // Throws `invalid` or `in_use` with every problem since the last call.
  void settle();

 private:
  std::vector<Staged> stage(const RecordKind& kind, const Sequence<Value>& patches,
                            const PathOf& path_of, Mode mode, Onto onto);
  Upserts put_staged(std::vector<Staged> staged, const PathOf& path_of);

  void take_findings(Validator& validator);
  void note_removed_names(const Inventory& inventory, const Path& path);
  void adopt_unresolved();
  void refuse_unresolved();
  void refuse_repeated_values();
  void refuse_removals_in_use();

  Project project_;
  std::function<IdPolicy()> id_policy_;
  std::int64_t highest_retired_ = 0;
  Problems problems_;
  std::vector<Rename> renames_;
  std::vector<Mention> unresolved_;
  std::vector<Mention> removed_;
  std::vector<Mention> unique_values_;
  bool adopting_ = false;
  bool from_files_ = false;
};

}  // namespace satchel
