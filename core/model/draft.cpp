#include "model/draft.h"

#include <fmt/format.h>

#include <utility>

#include "base/number.h"
#include "base/text.h"

namespace satchel {
namespace {

template <class T>
std::string key_in(const Patch<T>& patch) {
  return key_for(T::kDomain, patch.value[Fields<T>::get().all().front().name].text());
}

std::string key_in(const Patch<SceneObject>& patch) {
  return object_key(parse_integer(patch.value["id"].text()).value_or(-1));
}

std::string not_summable(const Item& item, const std::string& property) {
  return fmt::format("must be a number, 0 or more, because the inventory limit sums {}; it is {}",
                     quote(property), printable(item.properties.at(property).json));
}

std::string describe_users(const Project& project, const Domain& domain, std::string_view name) {
  constexpr std::size_t kMostNamed = 5;
  std::vector<std::string> labels;
  for (const Record& user : project.users_of(domain, name, kMostNamed + 1)) {
    labels.push_back(labels.size() < kMostNamed ? label_of(user.key()) : "more");
  }
  return fmt::format("{}", fmt::join(labels, ", "));
}

}  // namespace

Item Draft::blank_item() const {
  Item item;
  const std::vector<std::string>& categories = project_.inventory().categories;
  if (!categories.empty() && !project_.defines(kCategories, item.category)) {
    item.category = categories.front();
  }
  return item;
}

template <class T>
T Draft::merge(const Patch<T>& patch, const Path& path, Mode mode) {
  const std::string key = key_in(patch);
  const Record* existing = project_.find_record(key);
  if (mode == Mode::create && existing != nullptr) {
    fail(Path(path, "id"), label_of(key) + " already exists, and the mode is create");
  } else if (mode == Mode::update && existing == nullptr) {
    fail(Path(path, "id"), label_of(key) + " does not exist, and the mode is update");
  }
  T blank;
  if constexpr (std::is_same_v<T, Item>) blank = blank_item();
  T record = existing != nullptr ? unpack<T>(*existing) : blank;
  patch.apply(record, {problems_, path, kUnconstrained, existing == nullptr, &blank});
  return record;
}

template <class T>
Record Draft::checked(T& record, const Path& path) {
  complete(record, path);
  const ReferenceVisitor check = [this](const Domain& domain, const Path& at, std::string& name) {
    check_reference(domain, at, name);
  };
  Codec<T>::visit(record, {check, path});
  return pack(record);
}

template <class T>
void Draft::put(T& record, const Path& path) {
  project_.put(checked(record, path));
}

template <class T>
T Draft::upsert(const Patch<T>& patch, const Path& path, Mode mode) {
  T record = merge(patch, path, mode);
  put(record, path);
  return record;
}

template <class T>
Tally Draft::upsert_all(const Sequence<Patch<T>>& patches, const Path& path, Mode mode,
                        const std::function<void(const T&)>& on_each) {
  if constexpr (std::is_same_v<T, SceneObject>) {
    // An object without an id must not be given one that a later object asks for.
    patches.for_each([&](const Patch<T>& patch) {
      const auto id = parse_integer(patch.value["id"].text()).value_or(0);
      if (id <= kMaxObjectId) last_reserved_id_ = std::max(last_reserved_id_, id);
    });
  }
  std::vector<std::pair<Record, std::size_t>> staged;
  patches.for_each([&](const Patch<T>& patch) {
    const Path element(path, staged.size());
    T record = merge(patch, element, mode);
    staged.emplace_back(checked(record, element), staged.size());
    if (on_each) on_each(record);
  });

  // Sorting brings repeated ids together, and the tree fills fastest in order.
  std::sort(staged.begin(), staged.end(), [](const auto& left, const auto& right) {
    return left.first < right.first || (!(right.first < left.first) && left.second < right.second);
  });
  Tally tally;
  std::pair<std::string_view, std::size_t> first;
  for (const auto& [record, index] : staged) {
    if (record.key() != first.first) {
      first = {record.key(), index};
    } else if (record.key().size() > 1) {  // A missing id has been reported.
      fail(Path(Path(path, index), "id"), label_of(record.key()) + " appears more than once");
      problems_.back().clashes_with = Path(Path(path, first.second), "id").pointer();
    }
    const Record before = project_.put(record);
    ++(!before                            ? tally.created
       : before.bytes() == record.bytes() ? tally.unchanged
                                          : tally.updated);
  }
  return tally;
}

bool Draft::remove(std::string_view key, const Path& path) {
  if (!project_.erase(key)) return false;
  note_removal(domain_of(key), id_in(key), path);
  return true;
}

std::int64_t Draft::redirect(const Domain& domain, std::string_view from, std::string_view to) {
  renames_.push_back({domain.tag, std::string(from), std::string(to)});
  const std::vector<Record> users = project_.users_of(domain, from);
  for (const Record& user : users) {
    project_.put(rewrite_references(user, [&](const Domain& in, const Path&, std::string& name) {
      if (&in == &domain && name == from) name = to;
    }));
  }
  return static_cast<std::int64_t>(users.size());
}

void Draft::clear() {
  project_.clear();
  known_.clear();
}

void Draft::settle() {
  adopting_ = false;
  last_reserved_id_ = 0;
  Map<std::string> explanations;
  for (const Mention& mention : std::exchange(unresolved_, {})) {
    if (project_.defines(*mention.domain, mention.name)) continue;
    // Each suggestion is a search, so a table with thousands of bad names gets only the first ones.
    constexpr std::size_t kMostSuggestions = 100;
    const std::string key = key_for(*mention.domain, mention.name);
    std::string& explanation = explanations[key];
    if (explanation.empty()) {
      explanation = explanations.size() <= kMostSuggestions
                        ? project_.no_such(*mention.domain, mention.name)
                        : "there is no " + label_of(key);
    }
    problems_.push_back({mention.pointer, explanation});
  }

  const ErrorCode code = problems_.empty() ? ErrorCode::in_use : ErrorCode::invalid;
  for (const Mention& gone : std::exchange(removed_, {})) {
    if (project_.defines(*gone.domain, gone.name)) continue;
    const std::string users = describe_users(project_, *gone.domain, gone.name);
    if (users.empty()) continue;
    problems_.push_back(
        {gone.pointer, fmt::format("{} is used by {}; change that first",
                                   label_of(key_for(*gone.domain, gone.name)), users)});
  }
  if (!problems_.empty()) throw Error(code, std::exchange(problems_, {}));
}

void Draft::check_reference(const Domain& domain, const Path& path, const std::string& name) {
  // An empty name is a required one that is missing, which has been reported.
  if (domain.open || name.empty()) return;
  std::string key = key_for(domain, name);
  if (known_.contains(key)) return;
  if (project_.defines(domain, name) || (adopting_ && adopt(domain, name))) {
    known_.insert(std::move(key));
  } else {
    unresolved_.push_back({&domain, name, path.pointer()});
  }
}

bool Draft::adopt(const Domain& domain, const std::string& name) {
  const auto* names = project_.inventory().names_in(domain);
  const std::size_t most = &domain == &kSlots ? Inventory::kMaxSlots : Inventory::kMaxCategories;
  if (names == nullptr || names->size() == most) return false;
  Inventory inventory = project_.inventory();
  inventory.names_in(domain)->push_back(name);
  project_.put(pack(inventory));
  return true;
}

void Draft::note_removal(const Domain& domain, std::string name, const Path& path) {
  if (&domain == &kObjects) return;  // No record refers to an object.
  known_.erase(key_for(domain, name));
  removed_.push_back({&domain, std::move(name), path.pointer()});
}

void Draft::fail(const Path& path, std::string message) {
  problems_.push_back({path.pointer(), std::move(message)});
}

void Draft::complete(Item& item, const Path& path) {
  if (item.name.empty()) item.name = item.id;
  const std::optional<Limit>& limit = project_.inventory().limit;
  if (limit && !item.amount_of(limit->property)) {
    fail(Path(Path(path, "properties"), limit->property), not_summable(item, limit->property));
  }
}

void Draft::complete(SceneObject& object, const Path& path) {
  if (!object.id) {
    last_reserved_id_ = std::max(last_reserved_id_, project_.highest_object_id().value_or(0)) + 1;
    object.id = last_reserved_id_;
    if (last_reserved_id_ > kMaxObjectId)
      fail(path, "the highest id is taken; give this one an id");
  }
  const std::optional<Container>& container = object.container;
  if (container && container->capacity != 0 &&
      std::cmp_greater(container->items.size(), container->capacity)) {
    fail(Path(Path(path, "container"), "items"),
         fmt::format("has {} different items, but the capacity is {}", container->items.size(),
                     container->capacity));
  }
}

void Draft::complete(Inventory& inventory, const Path& path) {
  const Inventory& old = project_.inventory();
  for (const auto& [domain, field] :
       {std::pair(&kCategories, "categories"), {&kSlots, "equip_slots"}}) {
    const std::vector<std::string>& names = *inventory.names_in(*domain);
    if (names == *old.names_in(*domain)) continue;
    for (const std::string& name : *old.names_in(*domain)) {
      if (std::ranges::find(names, name) == names.end())
        note_removal(*domain, name, Path(path, field));
    }
  }
  if (!inventory.limit || (old.limit && old.limit->property == inventory.limit->property)) return;
  const std::string& property = inventory.limit->property;
  project_.for_each<Item>([&](const Item& item) {
    if (item.amount_of(property)) return;
    fail(Path(Path(path, "limit"), "property"),
         fmt::format("in item {}, this {}", quote(item.id), not_summable(item, property)));
  });
}

void Draft::complete(LootTable& table, const Path& path) {
  const Path entries(path, "entries");
  for (std::size_t index = 0; index < table.entries.size(); ++index) {
    const LootEntry& entry = table.entries[index];
    if (entry.max && *entry.max < entry.min) {
      fail(Path(Path(entries, index), "max"),
           fmt::format("must be at least min, which is {}, not {}", entry.min, *entry.max));
    }
  }
  if (table.rolls > 0 && table.total_weight() == 0) {
    fail(entries, "there is nothing to roll for; add an entry, or set rolls to 0");
  }
}

template void Draft::put(Item&, const Path&);
template void Draft::put(SceneObject&, const Path&);
template void Draft::put(Inventory&, const Path&);
template void Draft::put(Rules&, const Path&);
template void Draft::put(LootTable&, const Path&);
template void Draft::put(Script&, const Path&);
template Item Draft::upsert(const Patch<Item>&, const Path&, Mode);
template SceneObject Draft::upsert(const Patch<SceneObject>&, const Path&, Mode);
template LootTable Draft::upsert(const Patch<LootTable>&, const Path&, Mode);
template Tally Draft::upsert_all(const Sequence<Patch<Item>>&, const Path&, Mode,
                                 const std::function<void(const Item&)>&);
template Tally Draft::upsert_all(const Sequence<Patch<SceneObject>>&, const Path&, Mode,
                                 const std::function<void(const SceneObject&)>&);
template Tally Draft::upsert_all(const Sequence<Patch<LootTable>>&, const Path&, Mode,
                                 const std::function<void(const LootTable&)>&);
template Tally Draft::upsert_all(const Sequence<Patch<Script>>&, const Path&, Mode,
                                 const std::function<void(const Script&)>&);

}  // namespace satchel
