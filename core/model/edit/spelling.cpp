#include "model/edit/spelling.h"

#include <algorithm>
#include <array>

#include "base/text/unicode.h"
#include "model/project/project_file.h"

namespace satchel {
namespace {

// Stands for a name that may be in any of the domains below.
constexpr Domain kAnyDomain{'?', "name"};
// Objects go by number. The names of scripts, properties and scenes come from code and from files,
// so they are kept as they are.
bool is_respelt(const Domain& domain) {
  return !domain.open && &domain != &kObjects && &domain != &kScripts && &domain != &kProperties;
}

std::vector<const Domain*> respelt_domains(const Project& project) {
  std::vector<const Domain*> domains;
  for (const auto& kind : project.kinds().listed()) {
    if (is_respelt(kind->domain())) domains.push_back(&kind->domain());
  }
  domains.insert(domains.end(), {&kCategories, &kSlots});
  return domains;
}

// The params by which commands look a record up. They are declared as plain text.
bool is_lookup_param(std::string_view name) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"after", "category", "from", "id", "item", "items", "recipe",
                                       "remove", "slot", "table", "target", "with"});
  return std::ranges::find(kNames, name) != kNames.end();
}

// The name as it is given wins, in case a project has it in both forms.
std::optional<std::string> stored_spelling(const Project& project, const Domain& domain,
                                           std::string_view name) {
  if (project.defines(domain, name)) return std::string(name);
  for (const auto to_form : {to_nfc, to_nfd}) {
    std::string spelling = to_form(name);
    if (spelling != name && project.defines(domain, spelling)) return spelling;
  }
  return std::nullopt;
}

// A name that is in none of the domains may be that of something else, and is kept as it is.
std::string spelling_in_any_domain(const Project& project, std::string_view name) {
  const std::vector<const Domain*> domains = respelt_domains(project);
  const auto has_it = [&](const Domain* domain) { return project.defines(*domain, name); };
  if (std::ranges::any_of(domains, has_it)) return std::string(name);
  for (const Domain* domain : domains) {
    if (auto stored = stored_spelling(project, *domain, name)) return std::move(*stored);
  }
  return std::string(name);
}

template <class T>
bool is_outline_of(const Outline& outline) {
  return outline.fields.data() == Fields<T>::get().all().data();
}

// The domain of the names that a field holds, or null if it holds other text.
const Domain* domain_in(const Kinds& kinds, const Outline& record, const Field& field) {
  if (const Domain* domain = field.constraints.refers_to) return domain;
  if (!field.constraints.is_name) return is_lookup_param(field.name) ? &kAnyDomain : nullptr;
  if (field.name == "categories") return &kCategories;
  if (field.name == "equip_slots") return &kSlots;
  if (field.name != "id") return nullptr;
  for (const auto& kind : kinds.listed()) {
    if (record.fields.data() == kind->fields().all().data() && is_respelt(kind->domain()))
      return &kind->domain();
  }
  return nullptr;
}

// Whether there is any text in it, or any key, that is not ASCII.
bool may_vary(Value value) {
  if (value.is_text()) return !is_ascii(value.text());
  for (const Value member : value) {
    if (!is_ascii(member.key()) || may_vary(member)) return true;
  }
  return false;
}

// What a value is declared to be.
struct Spot {
  const Outline* outline = nullptr;  // Null where nothing inside can be a name.
  const Domain* domain = nullptr;    // Of text, or of the keys of a map.
  bool holds_properties = false;

  const Domain* domain_of_keys() const {
    return outline != nullptr && outline->shape == Shape::map ? domain : nullptr;
  }
};

class Speller {
 public:
  explicit Speller(const Project& project) : project_(project) {}

  // Most requests need no change, and are not copied.
  bool needs_change(Value value, const Spot& spot) const {
    if (value.is_text()) return other_spelling(value.text(), spot.domain).has_value();
    if (spot.outline == nullptr) return false;
    const Domain* const keys = spot.domain_of_keys();
    for (const Value member : value) {
      if (keys != nullptr && other_spelling(member.key(), keys)) return true;
      if (!member.is_text() && !member.has_members()) continue;
      if (may_vary(member) && needs_change(member, below(spot, member))) return true;
    }
    return false;
  }

  void copy(std::string_view key, Value value, const Spot& spot, Document& out) const {
    if (!needs_change(value, spot)) return out.add(key, value);
    if (value.is_text())
      return out.add(value.kind(), key, spelt(value.text(), spot.domain, out), value.offset());
    out.open(value.kind(), key, value.offset());
    for (const Value member : value)
      copy(spelt(member.key(), spot.domain_of_keys(), out), member, below(spot, member), out);
    if (spot.domain_of_keys() == nullptr) return out.close();
    out.close_checked();  // Two keys may have become one.
  }

 private:
  Spot below(const Spot& spot, Value member) const {
    const Outline& outline = *spot.outline;
    if (spot.holds_properties) return of_property(member.key());
    if (outline.shape == Shape::list) return {&outline.element->outline.unwrapped(), spot.domain};
    if (outline.shape == Shape::map) return {&outline.element->outline.unwrapped()};
    const Field* field = outline.field(member.key());
    if (field == nullptr) return {};
    const Outline& inner = field->type->outline.unwrapped();
    if (&inner == &type_of<ProjectFile>().outline || &inner == &type_of<ObjectRef>().outline)
      return {};
    return {&inner, domain_in(project_.kinds(), outline, *field),
            field->name == "properties" && is_outline_of<Item>(outline)};
  }

  // A property may be declared to hold an item's id, or a list of them.
  Spot of_property(std::string_view name) const {
    const auto declared = std::ranges::find(project_.properties(), name, &Property::id);
    if (declared == project_.properties().end() || declared->type != PropertyType::item) return {};
    return {&type_of<std::vector<std::string>>().outline, &kItems};
  }

  std::optional<std::string> other_spelling(std::string_view name, const Domain* domain) const {
    if (domain == nullptr || is_ascii(name)) return std::nullopt;
    std::string spelling = domain == &kAnyDomain ? spelling_in_any_domain(project_, name)
                                                 : spelling_in(project_, *domain, name);
    if (spelling == name) return std::nullopt;
    return spelling;
  }

  std::string_view spelt(std::string_view name, const Domain* domain, Document& out) const {
    std::optional<std::string> other = other_spelling(name, domain);
    return other ? out.keep(std::move(*other)) : name;
  }

  const Project& project_;
};

}  // namespace

std::string spelling_in(const Project& project, const Domain& domain, std::string_view name) {
  if (domain.open || is_ascii(name)) return std::string(name);
  std::optional<std::string> stored = stored_spelling(project, domain, name);
  return stored ? std::move(*stored) : to_nfc(name);
}

Value respelt(const Project& project, Value value, const Type& type, Document& holder) {
  const Speller speller(project);
  const Spot root{&type.outline.unwrapped()};
  if (!speller.needs_change(value, root)) return value;
  Document copy;
  speller.copy(value.key(), value, root, copy);
  return holder.keep(std::move(copy));
}

Sequence<Value> respelt(const Project& project, const Sequence<Value>& patches, const Type& type) {
  const auto produce = [&](std::size_t first, std::size_t last, const auto& receive) {
    Document holder;
    patches.produce(first, last,
                    [&](Value patch) { receive(respelt(project, patch, type, holder)); });
  };
  return {patches.size, produce};
}

}  // namespace satchel
