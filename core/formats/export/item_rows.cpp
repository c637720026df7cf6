#include "formats/export/item_rows.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "base/text/text.h"

namespace satchel::formats {
namespace {

constexpr std::string_view kPropertyPrefix = "properties.";

FieldTable::Mask mask_of(const std::vector<std::string>& names) {
  return Fields<Item>::get().select(names, Path());
}

Value::Kind kind_of(std::string_view json) {
  switch (json.front()) {
    case '"':
      return Value::Kind::text;
    case '[':
    case '{':
      return Value::Kind::map;
    case 't':
    case 'f':
      return Value::Kind::boolean;
    default:
      return Value::Kind::number;
  }
}

}  // namespace

ItemRows::ItemRows(const Project& project, const ExportOptions& options)
    : project_(project), map_(options.map) {
  survey();
  const FieldTable::Mask all_properties = mask_of({"properties"});
  FieldTable::Mask given = 0;
  FieldTable::Mask dropped = 0;
  std::set<std::string> given_properties;
  std::set<std::string> named_properties;
  choose(options.fields, "--fields", given, given_properties);
  choose(options.without, "--without", dropped, named_properties);
  if ((dropped & mask_of({"id"})) != 0)
    throw Error(ErrorCode::usage, "--without cannot leave out the id");
  if (options.fields.empty()) given = FieldTable::kAll;

  std::erase_if(properties_, [&](const auto& property) {
    const bool drops =
        (dropped & all_properties) != 0 || named_properties.contains(property.first) ||
        ((given & all_properties) == 0 && !given_properties.contains(property.first));
    if (drops) dropped_properties_.insert(property.first);
    return drops;
  });
  wanted_ = (given | mask_of({"id"}) | (given_properties.empty() ? 0 : all_properties)) & ~dropped;
  in_use_ = options.fields.empty() ? in_use_ & wanted_ : wanted_;
}

void ItemRows::survey() {
  in_use_ = mask_of({"id", "name", "description", "category", "stack", "value", "icon", "color",
                     "heal", "consumed", "slot"});
  for (const Property& declared : project_.properties()) properties_[declared.id];
  const Item blank;
  project_.for_each<Item>([&](const Item& item) {
    in_use_ |= Fields<Item>::get().differences(&item, &blank);
    for (const auto& [name, value] : item.properties)
      properties_[name].kinds.insert(kind_of(value.json));
  });
}

void ItemRows::choose(const std::vector<std::string>& names, std::string_view option,
                      FieldTable::Mask& fields, std::set<std::string>& properties) const {
  for (const std::string& name : names) {
    const std::string property =
        name.starts_with(kPropertyPrefix) ? name.substr(kPropertyPrefix.size()) : name;
    if (type_of<Item>().outline.field(name) != nullptr) {
      fields |= mask_of({name});
    } else if (properties_.contains(property)) {
      properties.insert(property);
    } else {
      std::vector<std::string_view> known = Fields<Item>::get().names();
      for (const auto& other : properties_) known.emplace_back(other.first);
      throw Error(ErrorCode::usage, fmt::format("{}: no item has a field or property {}{}", option,
                                                quote(name), did_you_mean(property, known)));
    }
  }
}

std::vector<const Field*> ItemRows::fields() const {
  std::vector<const Field*> chosen;
  for (const std::string_view name : Fields<Item>::get().names(in_use_ & ~mask_of({"properties"})))
    chosen.push_back(type_of<Item>().outline.field(name));
  return chosen;
}

bool ItemRows::wants(std::string_view dotted) const {
  if (dotted.starts_with(kPropertyPrefix))
    return !dropped_properties_.contains(dotted.substr(kPropertyPrefix.size()));
  return std::ranges::count(Fields<Item>::get().names(wanted_),
                            dotted.substr(0, dotted.find('.'))) != 0;
}

void ItemRows::write_each(FieldTable::Mask mask,
                          const std::function<void(std::string_view)>& receive) const {
  std::string text;
  project_.scan(kItems, [&](const Record& record) {
    Item item = unpack<Item>(record);
    std::erase_if(item.properties,
                  [&](const auto& property) { return !properties_.contains(property.first); });
    text.clear();
    JsonWriter json(text);
    Fields<Item>::get().write(&item, {json}, mask);
    receive(text);
    return true;
  });
}

void ItemRows::for_each_text(const std::function<void(std::string_view)>& receive) const {
  write_each(wanted_, receive);
}

// Items are parsed a few hundred at a time, which is as quick as all at once and needs little
// memory.
void ItemRows::for_each(const std::function<void(Value)>& receive) const {
  constexpr std::size_t kBatchBytes = 64 << 10;
  std::string batch;
  const auto flush = [&] {
    const Document items = parse_json('[' + std::exchange(batch, {}) + ']');
    for (const Value item : items.root()) receive(item);
  };
  write_each(in_use_, [&](std::string_view item) {
    batch.append(batch.empty() ? "" : ",").append(item);
    if (batch.size() > kBatchBytes) flush();
  });
  flush();
}

}  // namespace satchel::formats
