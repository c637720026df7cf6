#include "base/reflect/schema.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/reflect/scalars.h"
#include "base/text/text.h"

namespace satchel {
namespace {

using Json = nlohmann::ordered_json;

std::string default_of(const Field& field) {
  const Shape shape = field.type->outline.shape;
  if (field.required || shape == Shape::record || shape == Shape::partial) return "";
  std::string text;
  JsonWriter json(text);
  field.type->write(field.default_value, {json});
  return text == "null" || text == "[]" || text == "{}" || text == "\"\"" ? "" : text;
}

Json bound(double value) {
  const bool whole = std::floor(value) == value && std::abs(value) < 0x1p63;
  return whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json or_null(Json schema) {
  if (schema.contains("enum")) {
    if (!schema["enum"].back().is_null()) schema["enum"].push_back(nullptr);
  } else if (schema.contains("type")) {
    Json& type = schema["type"];
    if (type.is_string()) type = Json::array({type});
    if (type.back() != "null") type.push_back("null");
  }
  return schema;
}

Json number_schema(std::string_view type, const Constraints& limits) {
  Json schema{{"type", type}};
  if (std::isfinite(limits.min)) {
    schema[limits.above_min ? "exclusiveMinimum" : "minimum"] = bound(limits.min);
  }
  if (std::isfinite(limits.max)) schema["maximum"] = bound(limits.max);
  return schema;
}

Json text_schema(const Constraints& limits) {
  if (!limits.one_of.empty()) return {{"enum", limits.one_of}};
  Json schema{{"type", "string"}};
  if (limits.is_name) schema["minLength"] = 1;
  if (limits.max_length < Constraints::kDefaultMaxLength) schema["maxLength"] = limits.max_length;
  return schema;
}

class SchemaBuilder {
 public:
  SchemaBuilder(Direction direction, bool partial)
      : input_(direction == Direction::input), direction_(direction), partial_(partial) {}

  Json build(const Outline& outline, const Constraints& limits) const {
    switch (outline.shape) {
      case Shape::boolean:
        return {{"type", "boolean"}};
      case Shape::integer:
        return number_schema("integer", limits);
      case Shape::number:
        return number_schema("number", limits);
      case Shape::text:
        return text_schema(limits);
      case Shape::choice:
        return {{"enum", outline.choices}};
      case Shape::optional:
        return or_null(build(outline.element->outline, limits));
      case Shape::list:
        return list(outline, limits);
      case Shape::map:
        return map(outline, limits);
      case Shape::record:
        return record(outline);
      case Shape::partial:
        return SchemaBuilder(direction_, true).build(outline.element->outline, limits);
      case Shape::custom:
        return Json::parse(outline.schema);
      case Shape::any:
        break;
    }
    return Json::object();
  }

 private:
  Json list(const Outline& outline, const Constraints& limits) const {
    Json schema{{"type", "array"}, {"items", build(outline.element->outline, limits)}};
    if (input_ && limits.max_count != SIZE_MAX) schema["maxItems"] = limits.max_count;
    if (limits.unique) schema["uniqueItems"] = true;
    return schema;
  }

  Json map(const Outline& outline, const Constraints& limits) const {
    Json values = build(outline.element->outline, limits);
    Json schema{{"type", "object"}, {"additionalProperties", input_ ? or_null(values) : values}};
    if (limits.is_name || !limits.one_of.empty()) schema["propertyNames"] = text_schema(limits);
    return schema;
  }

  Json record(const Outline& outline) const {
    Json properties = Json::object();
    Json required = Json::array();
    for (const Field& field : outline.fields) {
      Json schema = build(field.type->outline, field.constraints);
      if (input_ && !field.required) schema = or_null(schema);
      schema["description"] = field.description;
      if (const std::string value = default_of(field); input_ && !partial_ && !value.empty()) {
        schema["default"] = Json::parse(value);
      }
      properties[std::string(field.name)] = schema;
      if (!partial_ && (input_ ? field.required : !field.omit_default)) {
        required.push_back(field.name);
      }
    }
    Json schema{{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
    if (!required.empty()) schema["required"] = required;
    return schema;
  }

  bool input_;
  Direction direction_;
  bool partial_;
};

std::string text_label(const Constraints& limits) {
  if (!limits.one_of.empty()) return either(limits.one_of);
  return std::string(limits.refers_to != nullptr ? limits.refers_to->noun : "text");
}

std::string label(const Outline& wrapped, const Constraints& limits) {
  const Outline& outline = wrapped.unwrapped();
  const std::string range = describe_range(limits);
  const std::string ranged = range.empty() ? "" : ", " + range;
  switch (outline.shape) {
    case Shape::boolean:
      return "true or false";
    case Shape::integer:
      return "integer" + ranged;
    case Shape::number:
      return "number" + ranged;
    case Shape::text:
      return text_label(limits);
    case Shape::choice:
      return either(outline.choices);
    case Shape::list:
      return fmt::format("[{}]", label(outline.element->outline, limits));
    case Shape::map:  // In a map of maps, the limits are on the inner keys.
      return fmt::format("{{{}: {}}}",
                         outline.element->outline.shape == Shape::map ? "text" : text_label(limits),
                         label(outline.element->outline, limits));
    case Shape::custom:
      return std::string(outline.label);
    case Shape::any:
      return "anything";
    default:
      return "object";
  }
}

void add_help(const Outline& outline, const std::string& prefix, int depth,
              std::vector<FieldHelp>& help) {
  for (const Field& field : outline.fields) {
    const std::string name = prefix + std::string(field.name);
    help.push_back({name, label(field.type->outline, field.constraints),
                    field.required ? "required" : default_of(field), field.description});
    if (depth == 0) continue;
    const Outline& inner = field.type->outline.unwrapped();
    if (inner.element == nullptr) {
      add_help(inner, name + '.', depth - 1, help);
    } else {
      add_help(inner.element->outline.unwrapped(),
               name + (inner.shape == Shape::list ? "[]." : ".*."), depth - 1, help);
    }
  }
}

}  // namespace

std::string json_schema(const Type& type, Direction direction) {
  return SchemaBuilder(direction, false).build(type.outline, kUnconstrained).dump();
}

std::vector<FieldHelp> field_help(const Type& type, int depth) {
  std::vector<FieldHelp> help;
  add_help(type.outline, "", depth, help);
  return help;
}

}  // namespace satchel
