#include "model/project/project.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "model/records/scene.h"

namespace satchel {
namespace {

// Names hold no control character, so NUL ends the target.
std::string edge_prefix(const Domain& domain, std::string_view name) {
  return key_for(domain, name) + '\0';
}

void for_each_edge(const Record& user, const Project& project,
                   const std::function<void(const std::string&)>& receive) {
  if (!user || !is_content(user.key())) return;
  project.visit_references(user,
                           [&](const Domain& domain, const Path& /*path*/, std::string& name) {
                             receive(edge_prefix(domain, name).append(user.key()));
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

RecordTree ReferenceIndex::edges(const RecordTree& records, const Project& project) const {
  const std::scoped_lock lock(mutex_);
  if (!edges_) {
    RecordTree built;
    records.scan({}, [&](const Record& user) {
      for_each_edge(user, project, [&](const std::string& edge) { built.put({edge, {}}); });
      return true;
    });
    edges_ = std::move(built);
  }
  return *edges_;
}

void ReferenceIndex::follow(const Record& before, const Record& after, const Project& project) {
  if (!edges_) return;
  for_each_edge(before, project, [&](const std::string& edge) { edges_->erase(edge); });
  for_each_edge(after, project, [&](const std::string& edge) { edges_->put({edge, {}}); });
}

Project::Project(std::shared_ptr<const Kinds> kinds)
    : kinds_(std::move(kinds)), properties_(std::make_shared<const Properties>()) {
  put(pack(Inventory()));
  put(pack(Rules()));
}

Project::Project() {
  static const Project blank(Kinds::built_in());
  *this = blank;
}

std::size_t Project::count(const Domain& domain) const {
  if (domain.tag == kRuntimeTag) {
    std::size_t rows = 0;
    scan(domain, [&](const Record& /*row*/) {
      ++rows;
      return true;
    });
    return rows;
  }
  const auto found = counts_.find(domain.tag);
  return found == counts_.end() ? 0 : found->second;
}

std::size_t Project::count_records() const {
  std::size_t total = 0;
  for (const auto& [tag, count] : counts_) {
    if (tag != kSettings.tag && is_content({&tag, 1})) total += count;
  }
  return total;
}

Record Project::record_at(std::string_view key) const {
  const Record* const found = find_record(key);
  return found != nullptr ? *found : Record();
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
  const auto last_below = [&](std::int64_t limit) {
    const Record* last = records_.last_before(object_key(limit));
    const bool is_object = last != nullptr && last->key().front() == kObjects.tag;
    return is_object ? std::optional(object_id(last->key())) : std::nullopt;
  };
  const std::optional<std::int64_t> highest = last_below(kMaxObjectId + 1);
  return is_level_object(highest.value_or(0)) ? last_below(kFirstLevelObjectId) : highest;
}

std::vector<std::string> Project::scenes() const {
  std::set<std::string> names{std::string(kMainScene)};
  for_each<Scene>([&](const Scene& scene) { names.insert(scene.id); });
  for_each<SceneObject>([&](const SceneObject& object) { names.insert(object.scene); });
  return {names.begin(), names.end()};
}

std::string Project::starting_scene() const {
  std::optional<SceneObject> best;
  scan(kObjects, [&](const Record& record) {
    auto object = unpack<SceneObject>(record);
    if (!best || object.scene == kMainScene || (object.spawn && !best->spawn))
      best = std::move(object);
    return best->scene != kMainScene;
  });
  return best ? best->scene : std::string(kMainScene);
}

void Project::scan(const Domain& domain, const RecordTree::Visitor& visit,
                   std::string_view after) const {
  const std::string first = after.empty() ? key_for(domain, {}) : std::string(after) + '\0';
  records_.scan(first, [&](const Record& record) {
    return is_key_in(domain, record.key()) && visit(record);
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
      if (!is_key_in(domain, record.key())) return false;
      suggestion.consider(id_in(record.key()));
      return ++seen < kMostCandidates;
    });
  }
  return fmt::format("there is no {} {}{}", domain.noun, quote(name), suggestion.hint());
}

// An item's custom properties can be references too, if the project has declared them so.
void Project::visit_unpacked(const RecordKind& kind, void* record, const ReferenceVisitor& visitor,
                             const Path& path) const {
  kind.fields().visit(record, {visitor, path});
  if (&kind.domain() != &kItems) return;
  for (const Property& property : properties())
    property.visit(*static_cast<Item*>(record), visitor, path);
}

Record Project::rewrite_references(const Record& record, const ReferenceVisitor& visitor) const {
  const RecordKind& kind = kinds().of(record.key());
  const std::shared_ptr<void> value = kind.unpack(record);
  visit_unpacked(kind, value.get(), visitor, Path());
  return kind.pack(record.key(), value.get());
}

void Project::visit_references(const Record& record, const ReferenceVisitor& visitor) const {
  const RecordKind& kind = kinds().of(record.key());
  visit_unpacked(kind, kind.unpack(record).get(), visitor, Path());
}

std::vector<Record> Project::users_of(const Domain& domain, std::string_view name,
                                      std::size_t limit) const {
  const std::string prefix = edge_prefix(domain, name);
  std::vector<Record> users;
  edges().scan(prefix, [&](const Record& edge) {
    if (!edge.key().starts_with(prefix)) return false;
    users.push_back(*find_record(edge.key().substr(prefix.size())));
    return users.size() < limit;
  });
  return users;
}

std::vector<std::string> Project::names_in_use(const Domain& domain) const {
  std::vector<std::string> names;
  edges().scan(key_for(domain, {}), [&](const Record& edge) {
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

void Project::clear() { replace_content(Project(kinds_)); }

void Project::replace_content(const Project& other) {
  const Project old = std::exchange(*this, other);
  if (old.references_.if_built()) index_references();
  for (const Domain* notes : {&kSources, &kOriginals, &kImports}) {
    old.scan(*notes, [&](const Record& note) {
      if (find_record(note) == nullptr) put(note);
      return true;
    });
  }
}

ChangeSet Project::diff(const Project& before, const Project& after) {
  ChangeSet changes = diff_with_provenance(before, after);
  std::erase_if(changes, [](const Change& change) { return !is_content(change.key()); });
  return changes;
}

void Project::account(const Record& before, const Record& after) {
  if (before.bytes() == after.bytes()) return;
  const std::string_view key = after ? after.key() : before.key();
  counts_[key.front()] += (after ? 1 : 0) - (before ? 1 : 0);
  size_in_bytes_ += after.bytes().size() - before.bytes().size();
  if (!is_content(key)) return;
  if (before) hash_ -= Digest::of(before.bytes());
  if (after) hash_ += Digest::of(after.bytes());
  references_.follow(before, after, *this);
  if (key.front() == kProperties.tag) reread_properties();
}

// Declarations say what items refer to, so the index may have to be built again.
void Project::reread_properties() {
  Properties declared;
  for_each<Property>([&](const Property& property) { declared.push_back(property); });
  if (std::ranges::any_of(declared, &Property::is_indexed) ||
      std::ranges::any_of(properties(), &Property::is_indexed))
    references_.forget();
  properties_ = std::make_shared<const Properties>(std::move(declared));
}

}  // namespace satchel
