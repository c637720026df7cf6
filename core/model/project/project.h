#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "base/hash.h"
#include "model/kinds/record_kind.h"
#include "model/project/keys.h"

namespace satchel {

// Who refers to what, as keys that are the target's key, a NUL, and the user's key. Most runs of
// the CLI never ask, so it is built on the first question; from then on it follows each edit, and
// copies share it.
class ReferenceIndex {
 public:
  ReferenceIndex() = default;
  ReferenceIndex(const ReferenceIndex& other) : edges_(other.if_built()) {}
  ReferenceIndex& operator=(const ReferenceIndex& other);
  ~ReferenceIndex() = default;

  std::optional<RecordTree> if_built() const;
  RecordTree edges(const RecordTree& records, const Project& project) const;
  void follow(const Record& before, const Record& after, const Project& project);
  void forget() { edges_.reset(); }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<RecordTree> edges_;
};

// A project's content at one moment. Copies are O(1) and independent, so a copy is a snapshot.
// It holds whatever it is given: edits go through a Draft, which keeps it valid.
class Project {
 public:
  // Default settings and nothing else.
  Project();
  // The same, with kinds of record that were defined at run time.
  explicit Project(std::shared_ptr<const Kinds> kinds);

  const Kinds& kinds() const { return *kinds_; }

  const Inventory& inventory() const { return *inventory_; }
  const Rules& rules() const { return *rules_; }
  const Properties& properties() const { return *properties_; }
  // The hash of the content alone, whatever the history.
  Digest hash() const { return hash_; }
  std::size_t count(const Domain& domain) const;
  // Counts the records of every kind, except the settings.
  std::size_t count_records() const;
  std::size_t size_in_bytes() const { return size_in_bytes_; }

  const Record* find_record(std::string_view key) const { return records_.find(key); }
  const Record* find_record(const Record& probe) const { return records_.find(probe); }
  // Returns an empty Record if there is none with this key.
  Record record_at(std::string_view key) const;
  template <class T>
  std::optional<T> find(std::string_view id) const {
    const Record* record = find_record(key_for(T::kDomain, id));
    return record != nullptr ? std::optional(unpack<T>(*record)) : std::nullopt;
  }
  // Throws `not_found` at `path`, with a suggestion.
  template <class T>
  T get(std::string_view id, const Path& path) const {
    if (auto found = find<T>(id)) return std::move(*found);
    throw error_at(ErrorCode::not_found, path.pointer(), no_such(T::kDomain, id));
  }
  const Record& object(const ObjectRef& object, const Path& path) const;
  // Leaves out the objects that a level editor placed.
  std::optional<std::int64_t> highest_object_id() const;
  // The names of the scenes that have a record or an object, and of the main one, in order.
  std::vector<std::string> scenes() const;
  // The scene where play begins. That is the main scene or, if it is empty, the one with the first
  // spawn point, or any with an object.
  std::string starting_scene() const;

  // Visits a domain's records in id order, starting after the key `after`.
  void scan(const Domain& domain, const RecordTree::Visitor& visit,
            std::string_view after = {}) const;
  template <class T>
  void for_each(const std::function<void(const T&)>& visit) const {
    scan(T::kDomain, [&](const Record& record) {
      visit(unpack<T>(record));
      return true;
    });
  }

  bool defines(const Domain& domain, std::string_view name) const;
  // The message for a missing name: `there is no item "hreb"; did you mean "herb"?`
  std::string no_such(const Domain& domain, std::string_view name) const;

  // Visits the names that a record refers to, and returns it as the visitor left them.
  Record rewrite_references(const Record& record, const ReferenceVisitor& visitor) const;
  void visit_references(const Record& record, const ReferenceVisitor& visitor) const;
  // The same for a record that is not packed, whose place is `path`.
  void visit_unpacked(const RecordKind& kind, void* record, const ReferenceVisitor& visitor,
                      const Path& path) const;
  // The records that refer to a name, in key order.
  std::vector<Record> users_of(const Domain& domain, std::string_view name,
                               std::size_t limit = SIZE_MAX) const;
  // The names in a domain that anything refers to, in order.
  std::vector<std::string> names_in_use(const Domain& domain) const;
  // Builds the index now, instead of during the first command that needs it.
  void index_references() const { edges(); }

  // These return the record that was there before.
  Record put(const Record& record);
  Record erase(std::string_view key);
  void apply(const ChangeSet& changes);
  // Back to the content of a new project.
  void clear();
  // Replaces the content, and keeps what this project knows of where records came from.
  void replace_content(const Project& other);

  // The changes to the content alone.
  static ChangeSet diff(const Project& before, const Project& after);
  // The changes to everything that must be stored, provenance included.
  static ChangeSet diff_with_provenance(const Project& before, const Project& after) {
    return RecordTree::diff(before.records_, after.records_);
  }

 private:
  RecordTree edges() const { return references_.edges(records_, *this); }
  void account(const Record& before, const Record& after);
  void reread_properties();

  std::shared_ptr<const Kinds> kinds_;
  RecordTree records_;
  ReferenceIndex references_;
  Digest hash_;
  std::map<char, std::size_t> counts_;
  std::size_t size_in_bytes_ = 0;
  std::shared_ptr<const Inventory> inventory_;
  std::shared_ptr<const Rules> rules_;
  std::shared_ptr<const Properties> properties_;
};

}  // namespace satchel
