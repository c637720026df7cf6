#include "model/project.h"

#include <fmt/format.h>

#include "base/text.h"

namespace satchel {
namespace {

// Names hold no control character, so NUL ends the target.
std::string edge_prefix(const Domain& domain, std::string_view name) {
  return key_for(domain, name) + '\0';
}

void for_each_edge(const Record& user, const std::function<void(const std::string&)>& visit) {
  if (!user) return;
  visit_references(user, [&](const Domain& domain, const Path& /*path*/, std::string& name) {
    visit(edge_prefix(domain, name).append(user.key()));
  });
}

}  // namespace

ReferenceIndex& ReferenceIndex::operator=(const ReferenceIndex& other) {
  if (this != &other) edges_ = other.if_built();
  return *this;
}

std::optional<RecordTree> ReferenceIndex::if_built() const {
  const std::scoped_lock lock(mutex_);
  return edges_;
}

RecordTree ReferenceIndex::edges(const RecordTree& records) const {
  const std::scoped_lock lock(mutex_);
  if (!edges_) {
    RecordTree built;
    records.scan({}, [&](const Record& user) {
      for_each_edge(user, [&](const std::string& edge) { built.put({edge, {}}); });
      return true;
    });
    edges_ = std::move(built);
  }
  return *edges_;
}

void ReferenceIndex::follow(const Record& before, const Record& after) {
  if (!edges_) return;
  for_each_edge(before, [&](const std::string& edge) { edges_->erase(edge); });
  for_each_edge(after, [&](const std::string& edge) { edges_->put({edge, {}}); });
}

Project::Project(Blank /*tag*/) {
  put(pack(Inventory()));
  put(pack(Rules()));
}

Project::Project() {
  static const Project blank{Blank()};
  *this = blank;
}

std::size_t Project::count(const Domain& domain) const {
  const auto found = counts_.find(domain.tag);
  return found == counts_.end() ? 0 : found->second;
}

const Record& Project::object(const ObjectRef& object, const Path& path) const {
  if (object.id && *object.id >= 0 && *object.id <= kMaxObjectId) {
    if (const Record* record = find_record(object_key(*object.id))) return *record;
  }
  if (object.name.empty()) {
    throw error_at(ErrorCode::not_found, path.pointer(),
                   fmt::format("there is no object {}", object.id.value_or(0)));
  }
  const std::vector<Record> named = users_of(kObjectNames, object.name, 2);
  if (named.empty()) {
    throw error_at(ErrorCode::not_found, path.pointer(),
                   fmt::format("there is no object named {}{}", quote(object.name),
                               did_you_mean(object.name, names_in_use(kObjectNames))));
  }
  if (named.size() > 1) {
    throw error_at(ErrorCode::invalid, path.pointer(),
                   fmt::format("objects {} and {} are both named {}; use an id",
                               id_in(named[0].key()), id_in(named[1].key()), quote(object.name)));
  }
  return *find_record(named.front().key());
}

std::optional<std::int64_t> Project::highest_object_id() const {
  const Record* last = records_.last_before(object_key(kMaxObjectId + 1));
  if (last == nullptr || last->key().front() != kObjects.tag) return std::nullopt;
  return object_id(last->key());
}

void Project::scan(const Domain& domain, const RecordTree::Visitor& visit,
                   std::string_view after) const {
  const std::string first = after.empty() ? key_for(domain, {}) : std::string(after) + '\0';
  records_.scan(first, [&](const Record& record) {
    return record.key().front() == domain.tag && visit(record);
  });
}

bool Project::defines(const Domain& domain, std::string_view name) const {
  if (domain.open) return !users_of(domain, name, 1).empty();
  if (const auto* names = inventory().names_in(domain)) {
    return std::ranges::find(*names, name) != names->end();
  }
  return find_record(key_for(domain, name)) != nullptr;
}

std::string Project::no_such(const Domain& domain, std::string_view name) const {
  Suggestion suggestion(name);
  const auto* listed = inventory().names_in(domain);
  if (listed != nullptr || domain.open) {
    for (const auto& known : domain.open ? names_in_use(domain) : *listed)
      suggestion.consider(known);
  } else {
    // A refusal must stay quick in a huge project, so there look only near the name.
    constexpr std::size_t kMostCandidates = 4000;
    const std::string_view start = count(domain) > kMostCandidates ? name.substr(0, 3) : "";
    std::size_t seen = 0;
    records_.scan(key_for(domain, start), [&](const Record& record) {
      if (record.key().front() != domain.tag) return false;
      suggestion.consider(record.key().substr(1));
      return ++seen < kMostCandidates;
    });
  }
  return fmt::format("there is no {} {}{}", domain.noun, quote(name), suggestion.hint());
}

std::vector<Record> Project::users_of(const Domain& domain, std::string_view name,
                                      std::size_t limit) const {
  const std::string prefix = edge_prefix(domain, name);
  std::vector<Record> users;
  references_.edges(records_).scan(prefix, [&](const Record& edge) {
    if (!edge.key().starts_with(prefix)) return false;
    users.push_back(*find_record(edge.key().substr(prefix.size())));
    return users.size() < limit;
  });
  return users;
}

std::vector<std::string> Project::names_in_use(const Domain& domain) const {
  std::vector<std::string> names;
  references_.edges(records_).scan(key_for(domain, {}), [&](const Record& edge) {
    if (edge.key().front() != domain.tag) return false;
    const std::string_view name = edge.key().substr(1, edge.key().find('\0') - 1);
    if (names.empty() || names.back() != name) names.emplace_back(name);
    return true;
  });
  return names;
}

Record Project::put(const Record& record) {
  Record before = records_.put(record);
  account(before, record);
  if (record.key().front() == kSettings.tag) {
    if (record.key().substr(1) == Rules::kId) {
      rules_ = std::make_shared<const Rules>(unpack<Rules>(record));
    } else {
      inventory_ = std::make_shared<const Inventory>(unpack<Inventory>(record));
    }
  }
  return before;
}

Record Project::erase(std::string_view key) {
  Record before = records_.erase(key);
  account(before, {});
  return before;
}

void Project::apply(const ChangeSet& changes) {
  for (const Change& change : changes) {
    if (change.after) {
      put(change.after);
    } else {
      erase(change.key());
    }
  }
}

void Project::clear() {
  const bool indexed = references_.if_built().has_value();
  *this = Project();
  if (indexed) index_references();
}

void Project::account(const Record& before, const Record& after) {
  if (before.bytes() == after.bytes()) return;
  if (before) {
    hash_ -= Digest::of(before.bytes());
    --counts_[before.key().front()];
  }
  if (after) {
    hash_ += Digest::of(after.bytes());
    ++counts_[after.key().front()];
  }
  size_in_bytes_ += after.bytes().size() - before.bytes().size();
  references_.follow(before, after);
}

}  // namespace satchel
