#include <fmt/format.h>

#include <set>

#include "base/text/text.h"
#include "model/project/provenance.h"
#include "schemas/generated.h"
#include "sim/save/save.h"
#include "store/base.h"

namespace satchel {
namespace {

constexpr std::string_view kLayoutNotice =
    R"(# How records and saves are packed. Generated from the field tables by `./run generate`.
#
# A field is stored by its position, and not at all while it has its default. A choice is stored as
# the position of its name. So changing any line below would change what old projects mean, even
# though their hashes stayed the same. Lines can only be added.
)";

std::string type_name(const Outline& outline) {
  switch (outline.shape) {
    case Shape::boolean:
      return "boolean";
    case Shape::integer:
      return "integer";
    case Shape::number:
      return "number";
    case Shape::text:
      return "text";
    case Shape::choice:
      return "choice";
    case Shape::any:
      return "JSON";
    case Shape::optional:
      return "optional " + type_name(outline.element->outline);
    case Shape::list:
      return "list of " + type_name(outline.element->outline);
    case Shape::map:
      return "map of " + type_name(outline.element->outline);
    case Shape::record:
      return "record";
    case Shape::partial:
    case Shape::custom:
      break;
  }
  return std::string(outline.label);
}

// The packed bytes tell apart types that look alike in JSON, such as exact and binary fractions.
std::string default_of(const Field& field) {
  std::string text;
  JsonWriter json(text);
  field.type->write(field.default_value, {json, true});
  Packer packed;
  field.type->pack(field.default_value, packed);
  constexpr std::size_t kDigits = 8;
  return fmt::format("{} ({})", text, Digest::of(packed.bytes()).hex().substr(0, kDigits));
}

void describe_layout(const std::string& path, const Outline& outline, std::string& out) {
  if (outline.element != nullptr) return describe_layout(path, outline.element->outline, out);
  for (std::size_t position = 0; position < outline.choices.size(); ++position)
    out += fmt::format("{} choice {}: {}\n", path, position, outline.choices[position]);
  for (std::size_t position = 0; position < outline.fields.size(); ++position) {
    const Field& field = outline.fields[position];
    const std::string name = fmt::format("{}.{}", path, field.name);
    out += fmt::format("{} field {}: {} = {}\n", name, position, type_name(field.type->outline),
                       default_of(field));
    describe_layout(name, field.type->outline, out);
  }
}

}  // namespace

std::string stored_layout() {
  std::string out(kLayoutNotice);
  const auto add = [&](std::string_view name, const Type& type) {
    out += '\n';
    describe_layout(std::string(name), type.outline, out);
  };
  add(Inventory::kId, type_of<Inventory>());
  add(Rules::kId, type_of<Rules>());
  for (const auto& kind : Kinds::built_in()->listed()) {
    add(kind->names().section, kind->type());
    out += fmt::format("{} tag: {}\n", kind->names().section, kind->domain().tag);
  }
  add("import", type_of<PastImport>());
  add("base", store::stored_base_type());
  add("save", type_of<sim::SavedGame>());
  return out;
}

std::vector<std::string> layout_lines_lost(std::string_view old_layout,
                                           std::string_view new_layout) {
  const std::vector<std::string_view> lines = split(new_layout, "\n");
  const std::set<std::string_view> kept(lines.begin(), lines.end());
  std::vector<std::string> lost;
  for (const std::string_view line : split(old_layout, "\r\n")) {
    if (!line.starts_with('#') && !kept.contains(line)) lost.emplace_back(line);
  }
  return lost;
}

}  // namespace satchel
