#pragma once

#include <memory>

#include "base/reflect/runtime_fields.h"
#include "model/project/record_tree.h"

namespace satchel {

class Project;

// Where a record's rules report what is wrong with it.
struct Validation {
  const Project& project;  // As it is without this record's change.
  Problems& problems;

  void fail(const Path& path, std::string message) const {
    problems.push_back({path.pointer(), std::move(message)});
  }
};

// What a kind is called in each place that lists kinds.
struct KindNames {
  std::string_view title;        // In the reference: "Loot table".
  std::string_view section;      // In exports and imports: "loot".
  std::string_view description;  // Of that section.
  // A kind that came after format 1 has no section while it is empty, so older exports keep their
  // bytes.
  bool omit_empty_section = false;
};

// One kind of record, such as items or recipes. Storage, hashing, references, renames, imports,
// exports, diffs, merges and schemas know a record only through this.
class RecordKind {
 public:
  // A kind that has a struct. Rules that involve more than one field go in its `validate`, if any.
  template <class T>
  RecordKind(std::type_identity<T> /*struct*/, KindNames names)
      : RecordKind(T::kDomain, Fields<T>::get(), names) {
    create_ = [] { return std::make_shared<T>(); };
    if constexpr (requires(T record, Validation rules) { record.validate(rules, Path()); }) {
      validate_ = [](void* record, const Validation& rules, const Path& path) {
        static_cast<T*>(record)->validate(rules, path);
      };
    }
  }
  // A kind that is defined at run time. Its first field is its id. All three must outlive it.
  RecordKind(const Domain& domain, const RuntimeFields& fields, KindNames names);
  RecordKind(const RecordKind&) = delete;
  RecordKind& operator=(const RecordKind&) = delete;
  ~RecordKind() = default;

  const Domain& domain() const { return domain_; }
  const FieldTable& fields() const { return fields_; }
  const KindNames& names() const { return names_; }
  // For schemas and help: one record, and a Sequence<Value> of merge patches for records.
  const Type& type() const { return type_; }
  const Type& patch_list_type() const { return patch_list_type_; }

  // A record with the defaults, and a stored one. Work on either through fields().
  std::shared_ptr<void> create() const { return create_(); }
  std::shared_ptr<void> unpack(const Record& record) const;
  Record pack(std::string_view key, const void* record) const;
  std::string to_json(const Record& record) const;

  void validate(void* record, const Validation& rules, const Path& path) const {
    if (validate_ != nullptr) validate_(record, rules, path);
  }

 private:
  RecordKind(const Domain& domain, const FieldTable& fields, KindNames names);

  const Domain& domain_;
  const FieldTable& fields_;
  KindNames names_;
  Type type_;
  Type patch_type_;
  Type patch_list_type_;
  std::function<std::shared_ptr<void>()> create_;
  void (*validate_)(void*, const Validation&, const Path&) = nullptr;
};

// The kinds that one project has: the built-in ones, and any that were added at run time.
class Kinds {
 public:
  static const std::shared_ptr<const Kinds>& built_in();

  void add(std::shared_ptr<const RecordKind> kind) { listed_.push_back(std::move(kind)); }

  // In the order of an export. The two settings, of which there is one each, are not among them.
  const std::vector<std::shared_ptr<const RecordKind>>& listed() const { return listed_; }
  // Null for a domain whose names are not records, such as categories.
  const RecordKind* find(const Domain& domain) const;
  // Of any content, the settings included.
  const RecordKind& of(std::string_view key) const;

 private:
  std::vector<std::shared_ptr<const RecordKind>> listed_;
};

}  // namespace satchel
