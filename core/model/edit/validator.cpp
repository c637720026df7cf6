#include "model/edit/validator.h"

#include <fmt/format.h>

#include <utility>

#include "base/text/text.h"

namespace satchel {
Item blank_item(const Project& project) {
  Item item;
  const std::vector<std::string>& categories = project.inventory().categories;
  if (!categories.empty() && !project.defines(kCategories, item.category))
    item.category = categories.front();
  return item;
}

void Validator::check_mode(std::string_view key, bool exists, Mode mode, const Path& path) {
  if (mode != (exists ? Mode::create : Mode::update)) return;
  problems.push_back({Path(path, "id").pointer(),
                      fmt::format("{} {}, and the mode is {}", label_of(key),
                                  exists ? "already exists" : "does not exist", name_of(mode))});
}

void Validator::check_reference(const Domain& domain, const Path& path, const std::string& name) {
  if (&domain == &kUniqueValues) unique_values.push_back({&domain, name, path.pointer()});
  // An empty name is a required one that is missing, which has been reported.
  if (domain.open || name.empty()) return;
  std::string key = key_for(domain, name);
  if (settled_.contains(key)) return;
  const bool defined = project_.defines(domain, name);
  if (!defined) unresolved.push_back({&domain, name, path.pointer()});
  if (defined || (adopting_ && project_.inventory().names_in(domain) != nullptr))
    settled_.insert(std::move(key));
}

void Validator::check(const RecordKind& kind, void* record, const Path& path) {
  kind.validate(record, {project_, problems}, path);
  project_.visit_unpacked(kind, record, std::bind_front(&Validator::check_reference, this), path);
}

void Validator::merge(const RecordKind& kind, const Merging& merging, std::string_view key,
                      const Path& path, void* record) {
  const Record* const existing = project_.find_record(key);
  check_mode(key, existing != nullptr, merging.mode, path);
  const bool fresh = existing == nullptr || merging.onto == Onto::blank;
  const FieldTable& fields = kind.fields();
  fields.assign(record, fresh ? merging.blank : kind.unpack(*existing).get());
  if (merging.patch.exists())
    fields.read(merging.patch, record, {problems, path, kUnconstrained, fresh, merging.blank});
}

}  // namespace satchel
