#include "formats/unreal/unreal_format.h"

#include <fmt/format.h>

#include <charconv>

#include "base/json/json.h"
#include "base/text/number.h"
#include "base/text/text.h"
#include "formats/csv/csv_writer.h"
#include "formats/export/identifiers.h"
#include "formats/export/item_rows.h"

namespace satchel::formats {
namespace {

std::string literal(Value value, const Outline& outline);

// A key with no ASCII letter or digit is written unchanged.
std::string member_name(std::string_view key) {
  const std::string name = pascal_case(key);
  return name.empty() ? encode(key) : name;
}

// Unreal stops reading a number at an exponent, and then loses its place in a struct or an array.
std::string without_exponent(std::string_view number) {
  if (number.find('e') == std::string_view::npos) return std::string(number);
  constexpr std::size_t kLongestDouble = 400;
  std::array<char, kLongestDouble> digits{};
  const auto written = std::to_chars(digits.data(), digits.data() + digits.size(),
                                     parse_double(number).value_or(0), std::chars_format::fixed);
  return {digits.data(), written.ptr};
}

std::string members(Value value, const Outline& outline) {
  const Outline& any = type_of<FreeValue>().outline;
  const Outline& element = outline.element != nullptr ? outline.element->outline : any;
  std::vector<std::string> parts;
  for (const Value member : value) {
    const Field* field = outline.field(member.key());
    if (value.is_list()) {
      parts.push_back(literal(member, element));
    } else if (outline.shape == Shape::map) {
      parts.push_back(fmt::format("({}, {})", encode(member.key()), literal(member, element)));
    } else if (!member.is_null()) {
      parts.push_back(fmt::format("{}={}", member_name(member.key()),
                                  literal(member, field != nullptr ? field->type->outline : any)));
    }
  }
  return fmt::format("({})", fmt::join(parts, ","));
}

std::string literal(Value value, const Outline& outline) {
  if (value.is_list() || value.is_map()) return members(value, outline.unwrapped());
  if (value.kind() == Value::Kind::boolean) return value.is_true() ? "True" : "False";
  return value.is_text() ? encode(value.text()) : without_exponent(value.text());
}

std::string cell(Value value, const Outline& outline) {
  return value.is_text() ? std::string(value.text()) : literal(value, outline);
}

// Unreal refuses an empty cell for a struct.
constexpr std::string_view kNoMembers = "()";

// The cell of an item that does not set a field. An empty one would leave a number or a boolean
// at the default of the game's row struct, which need not be ours.
std::string cell_without(const Field& field) {
  const Outline& outline = field.type->outline;
  if (outline.unwrapped().shape == Shape::record) return std::string(kNoMembers);
  std::string json;
  JsonWriter writer(json);
  field.type->write(field.default_value, {writer});
  return cell(parse_json(std::move(json)).root(), outline);
}

std::string cell_without(const PropertyUse& property) {
  const bool has_members = property.kinds.contains(Value::Kind::map);
  const bool can_be_text = property.kinds.contains(Value::Kind::text);
  return has_members && !can_be_text ? std::string(kNoMembers) : "";
}

void append_value(Value value, const Outline& outline, std::string_view if_absent,
                  std::string& out) {
  out += ',';
  append_cell(value.is_null() ? std::string(if_absent) : cell(value, outline), out);
}

// Unreal's names ignore case, so two that differ only by it would be one.
void claim(std::string_view name, std::string_view what, std::set<std::string>& taken) {
  if (name.empty() || name.find_first_of("\"' ,") != std::string_view::npos ||
      equal_ignoring_case(name, "None"))
    throw Error(ErrorCode::invalid,
                fmt::format("Unreal cannot name {} {}; rename it, without spaces, quotes or commas",
                            what, quote(name)));
  if (!taken.insert(lowercase(name)).second)
    throw Error(
        ErrorCode::invalid,
        fmt::format("Unreal would take {} {} for another of that name; rename it, or leave it out",
                    what, quote(name)));
}

std::string write_unreal_table(const ItemRows& items) {
  std::vector<const Field*> fields = items.fields();
  fields.erase(fields.begin());  // The id.
  std::string out = "---";
  std::set<std::string> columns;
  std::vector<std::string> absent_cells;
  for (const Field* field : fields) {
    const std::string name = field->name == "name" ? "DisplayName" : pascal_case(field->name);
    claim(name, "a column", columns);
    out += ',' + name;
    absent_cells.push_back(cell_without(*field));
  }
  for (const auto& property : items.properties()) {
    std::string name = pascal_case(property.first);
    if (name.empty() || name == "Name" || columns.contains(lowercase(name)))
      name.insert(0, "Property");
    claim(name, "a column", columns);
    out += ',' + name;
    absent_cells.push_back(cell_without(property.second));
  }

  std::set<std::string> rows;
  items.for_each([&](Value item) {
    claim(item["id"].text(), "a row", rows);
    out += '\n';
    append_cell(item["id"].text(), out);
    auto if_absent = absent_cells.begin();
    for (const Field* field : fields)
      append_value(item[field->name], field->type->outline, *if_absent++, out);
    for (const auto& property : items.properties())
      append_value(item["properties"][property.first], type_of<FreeValue>().outline, *if_absent++,
                   out);
  });
  return out += '\n';
}

}  // namespace

// Its files end in .csv, which belongs to plain CSV, so it must be asked for by name.
constinit const FileFormat kUnrealFormat{.name = "unreal", .write = {.items = write_unreal_table}};

}  // namespace satchel::formats
