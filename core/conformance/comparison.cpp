#include "conformance/comparison.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "base/text/text.h"
#include "scenario/matcher.h"

namespace satchel::conformance {
namespace {

// Looks inside lists, maps and optionals for the type whose fields a key can name.
const Outline& innermost(const Outline& outline) {
  return outline.element != nullptr ? innermost(outline.element->outline) : outline;
}

// Lua and PHP cannot tell an empty map from an empty list.
bool is_map_like(Value value) { return value.is_map() || (value.is_list() && value.size() == 0); }

bool alike(Value left, Value right) {
  if (left.kind() != right.kind() || left.size() != right.size()) return false;
  if (left.is_number() && left.text() != right.text()) {
    static const Project no_ids;
    return scenario::Matcher(no_ids).compare(left, right, type_of<double>()).empty();
  }
  auto other = right.begin();
  for (const Value member : left) {
    if (member.key() != (*other).key() || !alike(member, *other)) return false;
    ++other;
  }
  return left.text() == right.text();
}

void find_divergences(Value satchel, Value adapter, std::vector<std::string>& path,
                      std::vector<Divergence>& found) {
  if (alike(satchel, adapter)) return;
  const auto has_members = [](Value side) { return side.is_map() || !side.exists(); };
  if (!has_members(satchel) || !has_members(adapter)) {
    // An extract leaves out a count of 0.
    const auto shown = [](Value side, Value other) {
      return FreeValue{!side.exists() && other.is_number() ? "0" : to_json(side)};
    };
    return found.push_back({path, shown(satchel, adapter), shown(adapter, satchel)});
  }
  std::map<std::string_view, std::pair<Value, Value>> members;
  for (const Value member : satchel) members[member.key()].first = member;
  for (const Value member : adapter) members[member.key()].second = member;
  for (const auto& [key, sides] : members) {
    path.emplace_back(key);
    find_divergences(sides.first, sides.second, path, found);
    path.pop_back();
  }
}

}  // namespace

void Selection::add(std::string_view key) {
  Selection* at = this;
  for (const std::string_view name : split(key, ".")) {
    const Outline& record = innermost(*at->outline_);
    const Field* field = record.field(name);
    if (field == nullptr) {
      Suggestion suggestion(name);
      for (const Field& known : record.fields) suggestion.consider(known.name);
      throw Error(ErrorCode::invalid,
                  fmt::format("there is no key {}{}", quote(key), suggestion.hint()));
    }
    const auto known = std::ranges::find(at->parts_, field, &Selection::field_);
    at = known != at->parts_.end() ? &*known : &at->parts_.emplace_back(field->type->outline);
    at->field_ = field;
  }
  at->is_whole_ = true;
}

std::vector<std::string> Selection::top_keys() const {
  std::vector<std::string> keys;
  keys.reserve(parts_.size());
  for (const Selection& part : parts_) keys.emplace_back(part.field_->name);
  return keys;
}

std::string Selection::extract(Value value) const {
  std::string text;
  JsonWriter json(text);
  write(value, *outline_, json);
  return text;
}

void Selection::write(Value value, const Outline& outline, JsonWriter& json) const {
  if (outline.shape == Shape::record && value.is_map()) return write_record(value, outline, json);
  if (outline.shape == Shape::map && is_map_like(value))
    return write_map(value, outline.element->outline.unwrapped(), json);
  if (outline.shape != Shape::list || !value.is_list()) return json.value(value);
  json.open_list();
  for (const Value element : value) write(element, outline.element->outline.unwrapped(), json);
  json.close_list();
}

void Selection::write_record(Value record, const Outline& outline, JsonWriter& json) const {
  json.open_map();
  for (const Field& field : outline.fields) {
    const Selection* part = part_for(field);
    if (part == nullptr) continue;
    json.key(field.name);
    if (const Value member = record[field.name]; member.exists()) {
      part->write(member, field.type->outline.unwrapped(), json);
    } else if (field.omit_default) {
      field.type->write(field.default_value, {json});
    } else {
      json.null();
    }
  }
  json.close_map();
}

void Selection::write_map(Value map, const Outline& element, JsonWriter& json) const {
  std::vector<Value> members;
  members.reserve(map.size());
  for (const Value member : map) members.push_back(member);
  std::ranges::sort(members, {}, &Value::key);
  json.open_map();
  for (const Value member : members) {
    std::string text;
    JsonWriter inner(text);
    write(member, element, inner);
    if (text != "0" && text != "null" && text != "{}") json.key(member.key()).raw(text);
  }
  json.close_map();
}

const Selection* Selection::part_for(const Field& field) const {
  if (is_whole_) return this;
  const auto found = std::ranges::find(parts_, &field, &Selection::field_);
  return found == parts_.end() ? nullptr : &*found;
}

std::vector<Divergence> divergences(const std::string& satchel, const std::string& adapter,
                                    std::vector<std::string> path) {
  std::vector<Divergence> found;
  if (satchel != adapter)
    find_divergences(parse_json(satchel).root(), parse_json(adapter).root(), path, found);
  return found;
}

std::string Divergence::dotted_path() const { return fmt::format("{}", fmt::join(path, ".")); }

void Divergence::describe(Fields<Divergence>& fields) {
  fields.add("path", &Divergence::path,
             "Keys into the state; or error; or result, and keys into it");
  fields.add("satchel", &Divergence::satchel, "What Satchel has there");
  fields.add("adapter", &Divergence::adapter, "What the adapter has");
}

}  // namespace satchel::conformance
