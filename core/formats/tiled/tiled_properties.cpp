#include "formats/tiled/tiled_properties.h"

#include <fmt/format.h>

#include "base/text/number.h"
#include "base/text/text.h"
#include "formats/tiled/tiled_xml.h"

namespace satchel::formats::tiled {
namespace {

// The search stops at the root of a git repository, because another checkout would not have the
// files above it.
std::optional<fs::path> find_project(fs::path folder, FileSource& files) {
  for (;; folder = folder.parent_path()) {
    bool is_top = folder == folder.parent_path();
    for (const FileSource::Entry& entry : files.list(folder)) {
      if (entry.path.extension() == ".tiled-project") return entry.path;
      if (entry.path.filename() == ".git") is_top = true;
    }
    if (is_top) return std::nullopt;
  }
}

// A property or a list's element, gathered from every place that says something about it.
struct TiledProperty {
  std::string_view name;
  std::string_view type;         // Such as "int", "object" or "class".
  std::string_view custom_type;  // The name of its class or its enum.
  Value value;
  std::vector<Value> member_lists;  // For a class, nearest first.

  // Fills in only what is still unknown, so the first declaration wins.
  void learn(Value declaration) {
    if (type.empty()) type = declaration["type"].text();
    // Maps and project files spell this key differently.
    for (const std::string_view key : {"propertytype", "propertyType"}) {
      if (custom_type.empty()) custom_type = declaration[key].text();
    }
    learn_value(declaration["value"]);
    if (declaration["properties"].exists()) member_lists.push_back(declaration["properties"]);
  }

  void learn_value(Value given) {
    if (!value.exists()) value = given;
    if (given.is_map()) member_lists.push_back(given);
  }
};

// Each list holds declarations, or is a map of bare values. JSON has the members of a class in such
// a map, and had all properties in one before Tiled 1.2.
std::vector<TiledProperty> gather(const std::vector<Value>& lists) {
  std::vector<TiledProperty> all;
  std::map<std::string_view, std::size_t> index_of;
  for (const Value list : lists) {
    for (const Value given : list) {
      const std::string_view name = list.is_map() ? given.key() : given["name"].text();
      const auto [index, is_new] = index_of.try_emplace(name, all.size());
      if (is_new) all.push_back({name});
      if (list.is_map()) {
        all[index->second].learn_value(given);
      } else {
        all[index->second].learn(given);
      }
    }
  }
  return all;
}

// The value of an enum that is saved as a number is an index, or has a bit for each flag.
void name_enum_number(std::int64_t number, Value definition, LevelField& field) {
  const bool has_flags = definition["valuesAsFlags"].is_true();
  std::vector<std::string_view> names;
  std::int64_t index = 0;
  std::int64_t flags_left = number;
  for (const Value name : definition["values"]) {
    if (has_flags ? flags_left % 2 == 1 : index == number) names.push_back(name.text());
    flags_left /= 2;
    ++index;
  }
  if (has_flags ? flags_left == 0 && number >= 0 : !names.empty()) {
    field.values.insert(field.values.end(), names.begin(), names.end());
  } else {
    field.unreadable = fmt::format("is {}, which is no value of the enum {}", number,
                                   quote(definition["name"].text()));
  }
}

// Builds the fields of one owner.
class FieldBuilder {
 public:
  explicit FieldBuilder(const Map<Value>& definitions) : definitions_(definitions) {}

  LevelFields fields_from(std::vector<Value> lists, std::string_view class_name, int depth) {
    lists.push_back(definition_of(class_name)["members"]);
    LevelFields fields;
    for (const TiledProperty& property : gather(lists)) {
      // A project file can make a class hold itself, or classes that multiply without end.
      if (depth > kDeepest || ++built_ > kMostFields)
        throw Error(ErrorCode::invalid,
                    fmt::format("the class {} holds itself, or has too many members within members",
                                quote(class_name)));
      fields.push_back(field_from(property, depth));
    }
    return fields;
  }

 private:
  static constexpr int kDeepest = 32;
  static constexpr int kMostFields = 100'000;

  Value definition_of(std::string_view name) const {
    const auto found = definitions_.find(name);
    return found == definitions_.end() ? Value() : found->second;
  }

  static bool is_class(const TiledProperty& property) {
    return property.type == "class" || !property.member_lists.empty();
  }

  LevelField field_from(const TiledProperty& property, int depth) {
    LevelField field{.name = std::string(property.name)};
    if (is_class(property)) {
      field.members = fields_from(property.member_lists, property.custom_type, depth + 1);
    } else {
      add_values(property, depth, field);
    }
    return field;
  }

  void add_values(const TiledProperty& property, int depth, LevelField& field) {
    for (const Value declaration : property.value) {
      TiledProperty element;
      if (declaration.is_map()) {
        element.learn(declaration);
      } else {
        element.learn_value(declaration);
      }
      if (is_class(element)) {
        field.members.push_back(field_from(element, depth));
      } else {
        add_values(element, depth, field);
      }
    }
    const std::string_view text = property.value.text();
    if (text.empty()) return;
    if (property.type == "object") {
      if (text != "0") field.values.push_back(LevelField::kReference + std::string(text));
    } else if (!property.custom_type.empty()) {
      add_enum_values(property, field);
    } else {
      field.values.emplace_back(text);
    }
  }

  void add_enum_values(const TiledProperty& property, LevelField& field) const {
    const Value definition = definition_of(property.custom_type);
    const std::string_view text = property.value.text();
    const std::optional<std::int64_t> number = parse_integer(text);
    if (property.type != "int" || !number) {
      const bool has_flags = definition["valuesAsFlags"].is_true();
      for (const std::string_view name : split(text, has_flags ? "," : ""))
        field.values.emplace_back(name);
    } else if (definition.exists()) {
      name_enum_number(*number, definition, field);
    } else {
      field.unreadable = fmt::format("is {} in the enum {}, which no .tiled-project file defines",
                                     *number, quote(property.custom_type));
    }
  }

  const Map<Value>& definitions_;
  int built_ = 0;
};

}  // namespace

Value inherited(const Ancestry& ancestry, std::string_view key) {
  for (const Value owner : ancestry) {
    if (const Value value = owner[key];
        value.exists() && (!value.is_text() || !value.text().empty()))
      return value;
  }
  return {};
}

// Tiled stores an object's class as `type`, except in version 1.9, and a layer's as `class`.
std::string_view type_in(const Ancestry& ancestry) {
  for (const Value owner : ancestry) {
    for (const std::string_view key : {"class", "type"}) {
      if (!owner[key].text().empty()) return owner[key].text();
    }
  }
  return {};
}

CustomTypes::CustomTypes(const fs::path& folder, FileSource& files) {
  const std::optional<fs::path> project = find_project(resolve(folder / "."), files);
  if (!project) return;
  project_ = read_level_part(*project, files, parse_tiled_part);
  for (const Value type : project_.root()["propertyTypes"])
    definitions_.emplace(type["name"].text(), type);
}

LevelFields CustomTypes::fields_of(const Ancestry& ancestry, Value more) const {
  std::vector<Value> lists;
  for (const Value owner : ancestry) lists.push_back(owner["properties"]);
  lists.push_back(more);
  return FieldBuilder(definitions_).fields_from(std::move(lists), type_in(ancestry), 0);
}

}  // namespace satchel::formats::tiled
