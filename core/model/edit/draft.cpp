#include "model/edit/draft.h"

#include <fmt/format.h>

#include <utility>

#include "base/os/parallel.h"
#include "base/text/text.h"
#include "model/project/labels.h"

namespace satchel {
namespace {

constexpr std::size_t kRecordsPerBlock = 1024;

// Packs records one after another, to share a single allocation.
class RecordBlock {
 public:
  explicit RecordBlock(std::span<Draft::Staged> destination) : destination_(destination) {
    packer_.clear();
    ends_.clear();
  }

  void add(std::string_view key, const FieldTable& fields, const void* value) {
    packer_.raw(key);
    fields.pack(value, packer_);
    ends_.emplace_back(key.size(), packer_.bytes().size());
  }
  void add(const Record& record) {
    packer_.raw(record.bytes());
    ends_.emplace_back(record.key().size(), packer_.bytes().size());
  }

  void finish() const {
    const auto bytes = std::make_shared<const std::string>(packer_.bytes());
    const std::shared_ptr<const void> owner = bytes;
    for (std::size_t index = 0, start = 0; index < ends_.size(); ++index) {
      const auto [key_size, end] = ends_[index];
      destination_[index].record = {owner, {bytes->data() + start, end - start}, key_size};
      start = end;
    }
  }

 private:
  // Grown once, and not for each block.
  static inline thread_local Packer packer_;
  static inline thread_local std::vector<std::pair<std::size_t, std::size_t>> ends_;
  std::span<Draft::Staged> destination_;
};

// Everything from here on goes through the records in key order: hashing, storing, and later
// reading. Unless their bytes lie in that order too, each of those misses the cache on every
// record.
void put_in_key_order(std::vector<Draft::Staged>& staged) {
  const auto by_key = [](const Draft::Staged& left, const Draft::Staged& right) {
    return left.record < right.record;
  };
  if (std::ranges::is_sorted(staged, by_key)) return;
  parallel_stable_sort(staged, by_key);
  Blocks{staged.size(), kRecordsPerBlock}.for_each(
      [&](std::size_t /*block*/, std::size_t first, std::size_t last) {
        const auto some = std::span(staged).subspan(first, last - first);
        for (const Draft::Staged& one : some) __builtin_prefetch(one.record.bytes().data());
        RecordBlock packed(some);
        for (const Draft::Staged& one : some) packed.add(one.record);
        packed.finish();
      });
}

std::string describe_users(const Project& project, const Domain& domain, std::string_view name) {
  constexpr std::size_t kMostNamed = 5;
  std::vector<std::string> labels;
  for (const Record& user : project.users_of(domain, name, kMostNamed + 1)) {
    labels.push_back(labels.size() < kMostNamed ? label_of(user) : "more");
  }
  return fmt::format("{}", fmt::join(labels, ", "));
}

}  // namespace

void Tally::count(const Change& change) {
  if (change.before.bytes() == change.after.bytes()) {
    ++unchanged;
  } else if (!change.before) {
    ++created;
  } else if (!change.after) {
    ++removed;
  } else {
    ++updated;
  }
}

void ItemTally::note_added_names(const Inventory& before, const Inventory& after) {
  categories_added.assign(after.categories.begin() + std::ssize(before.categories),
                          after.categories.end());
  slots_added.assign(after.equip_slots.begin() + std::ssize(before.equip_slots),
                     after.equip_slots.end());
}

std::vector<Draft::Staged> Draft::stage(const RecordKind& kind, const Sequence<Value>& patches,
                                        const PathOf& path_of, Mode mode, Onto onto) {
  const Domain& domain = kind.domain();
  const bool is_numbered = &domain == &kObjects;
  const std::vector<std::int64_t> ids =
      is_numbered ? ids_for(patches) : std::vector<std::int64_t>();
  const std::shared_ptr<const void> blank =
      &domain == &kItems ? std::make_shared<Item>(blank_item(project_)) : kind.create();
  const Field& id_field = kind.fields().all().front();

  std::vector<Staged> staged(patches.size);
  const Blocks blocks{patches.size, kRecordsPerBlock};
  std::vector<Validator> validators(blocks.count(), Validator(project_, adopting_));
  blocks.for_each([&](std::size_t block, std::size_t index, std::size_t last) {
    RecordBlock packed({&staged[index], last - index});
    // One record serves a whole block, so that its strings' memory is used again.
    const std::shared_ptr<void> record = kind.create();
    patches.produce(index, last, [&](Value patch) {
      const Path path = path_of(index);
      const std::string key =
          is_numbered ? object_key(ids[index]) : key_for(domain, patch[id_field.name].text());
      validators[block].merge(kind, {patch, blank.get(), mode, onto}, key, path, record.get());
      if (is_numbered) static_cast<SceneObject*>(record.get())->id = ids[index];
      validators[block].check(kind, record.get(), path);
      // An id that was refused is not in the record, and must not be in its key either.
      const bool has_id = is_numbered || !id_field.is_default_in(record.get());
      packed.add(has_id ? key : key_for(domain, {}), kind.fields(), record.get());
      staged[index].index = index;
      ++index;
    });
    packed.finish();
  });
  for (Validator& validator : validators) take_findings(validator);
  return staged;
}

Draft::Upserts Draft::upsert_each(const Domain& domain, const Sequence<Value>& patches,
                                  const PathOf& path_of, Mode mode, Onto onto) {
  return put_staged(stage(*project_.kinds().find(domain), patches, path_of, mode, onto), path_of);
}

Tally Draft::upsert_all(const Domain& domain, const Sequence<Value>& patches, const Path& list,
                        Mode mode) {
  const PathOf path_of = [&](std::size_t index) { return Path(list, index); };
  return upsert_each(domain, patches, path_of, mode, Onto::existing).tally;
}

std::string Draft::upsert(const Domain& domain, Value patch, const Path& path) {
  const PathOf path_of = [&](std::size_t /*index*/) { return path; };
  const Upserts made =
      upsert_each(domain, Sequence<Value>::of({patch}), path_of, Mode::upsert, Onto::existing);
  return id_in(made.records.front().record.key());
}

Draft::Upserts Draft::put_staged(std::vector<Staged> staged, const PathOf& path_of) {
  put_in_key_order(staged);  // This also brings repeated ids together.
  Tally tally;
  const Staged* first = nullptr;
  for (const Staged& next : staged) {
    if (first == nullptr || first->record < next.record) {
      first = &next;
    } else if (!id_in(next.record.key()).empty()) {  // A missing id has been reported.
      problems_.push_back({.path = Path(path_of(next.index), "id").pointer(),
                           .message = label_of(next.record.key()) + " appears more than once",
                           .clashes_with = Path(path_of(first->index), "id").pointer()});
    }
    tally.count({project_.put(next.record), next.record});
  }
  return {tally, std::move(staged)};
}

std::vector<std::int64_t> Draft::ids_for(const Sequence<Value>& objects) const {
  return assign_ids(objects, project_, [&] {
    IdPolicy policy = id_policy_ ? id_policy_() : IdPolicy();
    policy.highest_retired = std::max(policy.highest_retired, highest_retired_);
    return policy;
  });
}

void Draft::set_imported(const ImportedRecords& records) {
  forget_imported_records(project_);
  add_imported_records(project_, records);
}

bool Draft::remove(std::string_view key, const Path& path) {
  if (!project_.erase(key)) return false;
  highest_retired_ = std::max(highest_retired_, id_retired_with(key));
  const Domain& domain = project_.kinds().of(key).domain();
  if (&domain != &kObjects)
    // Nothing refers to objects, so only other records are checked.
    removed_.push_back({&domain, id_in(key), path.pointer()});
  return true;
}

std::int64_t Draft::redirect(const Domain& domain, std::string_view from, std::string_view to) {
  renames_.push_back({domain.tag, key_for(domain, from).substr(1), key_for(domain, to).substr(1)});
  const std::vector<Record> users = project_.users_of(domain, from);
  for (const Record& user : users) {
    project_.put(
        project_.rewrite_references(user, [&](const Domain& in, const Path&, std::string& name) {
          if (&in == &domain && name == from) name = to;
        }));
  }
  return std::ssize(users);
}

void Draft::settle() {
  if (std::exchange(adopting_, false)) adopt_unresolved();
  refuse_unresolved();
  refuse_repeated_values();
  const ErrorCode code = problems_.empty() ? ErrorCode::in_use : ErrorCode::invalid;
  refuse_removals_in_use();
  if (!problems_.empty()) throw Error(code, std::exchange(problems_, {}));
}

void Draft::take_findings(Validator& validator) {
  std::ranges::move(validator.problems, std::back_inserter(problems_));
  std::ranges::move(validator.unresolved, std::back_inserter(unresolved_));
  std::ranges::move(validator.unique_values, std::back_inserter(unique_values_));
}

void Draft::note_removed_names(const Inventory& inventory, const Path& path) {
  for (const auto& [domain, field] :
       {std::pair(&kCategories, "categories"), {&kSlots, "equip_slots"}}) {
    const std::vector<std::string>& old = *project_.inventory().names_in(*domain);
    const std::vector<std::string>& kept = *inventory.names_in(*domain);
    if (kept == old) continue;
    for (const std::string& name : old) {
      if (std::ranges::count(kept, name) == 0)
        removed_.push_back({domain, name, Path(path, field).pointer()});
    }
  }
}

// New names are sorted, so that the content does not depend on the order of a table's rows.
void Draft::adopt_unresolved() {
  Inventory inventory = project_.inventory();
  for (const auto& [domain, most] :
       {std::pair(&kCategories, Inventory::kMaxCategories), {&kSlots, Inventory::kMaxSlots}}) {
    std::vector<std::string>& names = *inventory.names_in(*domain);
    const std::ptrdiff_t known = std::ssize(names);
    for (const Mention& mention : unresolved_) {
      if (mention.domain == domain && names.size() < most &&
          std::ranges::count(names, mention.name) == 0)
        names.push_back(mention.name);
    }
    std::sort(names.begin() + known, names.end());
  }
  project_.put(pack(inventory));
}

void Draft::refuse_unresolved() {
  // Each suggestion is a search, so a table with thousands of bad names gets only the first ones.
  constexpr std::size_t kMostSuggestions = 100;
  Map<std::string> explanations;
  for (const auto& [domain, name, pointer] : std::exchange(unresolved_, {})) {
    if (project_.defines(*domain, name)) continue;
    const std::string key = key_for(*domain, name);
    std::string& explanation = explanations[key];
    if (explanation.empty()) {
      explanation = explanations.size() <= kMostSuggestions ? project_.no_such(*domain, name)
                                                            : "there is no " + label_of(key);
    }
    problems_.push_back(
        {.path = pointer, .message = explanation, .missing = std::string(domain->noun)});
  }
}

void Draft::refuse_repeated_values() {
  for (const auto& [domain, claim, pointer] : std::exchange(unique_values_, {})) {
    if (project_.users_of(*domain, claim, 2).size() < 2) continue;
    problems_.push_back(
        {pointer, fmt::format("must be unique, but {} is so in {}", printable(claim),
                              describe_users(project_, *domain, claim))});
  }
}

void Draft::refuse_removals_in_use() {
  for (const auto& [domain, name, pointer] : std::exchange(removed_, {})) {
    const std::string users =
        project_.defines(*domain, name) ? "" : describe_users(project_, *domain, name);
    if (users.empty()) continue;
    problems_.push_back({pointer, fmt::format("{} is used by {}; change that first",
                                              label_of(key_for(*domain, name)), users)});
  }
}

}  // namespace satchel
