#include "experiment/variation.h"

#include <fmt/format.h>

#include "base/text/number.h"
#include "base/text/text.h"
#include "formats/yaml.h"
#include "model/edit/spelling.h"

namespace satchel::experiment {
namespace {

constexpr std::int64_t kMostInRange = 10'000;

struct Editable {
  std::string_view name;
  const Domain* domain;
  std::string_view command;
};

constexpr auto kEditable = std::to_array<Editable>({
    {"item", &kItems, "item.upsert"},
    {"object", &kObjects, "scene.update"},
    {"loot", &kLootTables, "loot.upsert"},
    {"recipe", &kRecipes, "recipe.upsert"},
    {Rules::kId, &kSettings, "rules.set"},
    {Inventory::kId, &kSettings, "inventory.set"},
});

using Keys = std::span<const std::string_view>;

std::optional<std::vector<FreeValue>> range_in(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return std::nullopt;
  const std::vector<std::string_view> end = split(text.substr(dots + 2), ":");
  const auto from = parse_double(text.substr(0, dots));
  const auto to = parse_double(end.front());
  const auto step = end.size() == 1 ? 1 : parse_double(end.back());
  if (!from || !to || !step || end.size() > 2) return std::nullopt;
  constexpr double kSlack = 1e-9;  // So that 0.1..0.3:0.1 has its 0.3.
  const double steps = (*to - *from) / *step + kSlack;
  if (!(*step > 0 && steps >= 0 && steps < kMostInRange)) {
    throw Error(ErrorCode::usage,
                fmt::format("{} must go up, by a step above 0, through at most {}", quote(text),
                            counted(kMostInRange, "value")));
  }
  std::vector<FreeValue> values;
  for (std::int64_t index = 0; index <= static_cast<std::int64_t>(steps); ++index)
    values.push_back(
        {*canonical_number(fmt::format("{:.15g}", *from + static_cast<double>(index) * *step))});
  return values;
}

// Writes a merge patch that sets one value. A merge patch can only replace a list whole, so the
// list's other elements are repeated.
void write_patch(JsonWriter& json, Value now, Keys keys, const FreeValue& value, bool is_whole) {
  if (keys.empty()) return json.raw(value.json);
  if (!now.is_list()) {
    json.open_map();
    for (const Value member : now) {
      if (is_whole && member.key() != keys.front()) json.key(member.key()).value(member);
    }
    write_patch(json.key(keys.front()), now[keys.front()], keys.subspan(1), value, is_whole);
    return json.close_map();
  }
  const std::int64_t chosen = parse_integer(keys.front()).value_or(-1);
  if (chosen < 0 || chosen >= static_cast<std::int64_t>(now.size())) {
    throw Error(ErrorCode::invalid, fmt::format("{} is no place in a list of {}, counting from 0",
                                                quote(keys.front()), now.size()));
  }
  json.open_list();
  std::int64_t index = 0;
  for (const Value element : now)
    index++ == chosen ? write_patch(json, element, keys.subspan(1), value, true)
                      : json.value(element);
  json.close_list();
}

// Takes the id off the front of the keys. An id may have dots of its own.
Record record_in(const Project& project, const Editable& kind, Keys& keys) {
  if (kind.domain == &kSettings) return *project.find_record(key_for(kSettings, kind.name));
  const std::string_view first = keys.front();
  if (kind.domain == &kObjects) {
    keys = keys.subspan(1);
    return project.object(ObjectRef::named(first), {});
  }
  for (std::size_t length = 1; length < keys.size(); ++length) {
    const std::string id = fmt::format("{}", fmt::join(keys.first(length), "."));
    if (const Record* record =
            project.find_record(key_for(*kind.domain, spelling_in(project, *kind.domain, id)))) {
      keys = keys.subspan(length);
      return *record;
    }
  }
  throw Error(ErrorCode::not_found, project.no_such(*kind.domain, first));
}

// Properties are free-form, so a misspelt one would be set, and change nothing.
void require_known_property(const Project& project, std::string_view name) {
  std::set<std::string> known;
  for (const Property& declared : project.properties()) known.insert(declared.id);
  if (project.inventory().limit) known.insert(project.inventory().limit->property);
  project.for_each<Item>([&](const Item& item) {
    for (const auto& property : item.properties) known.insert(property.first);
  });
  if (!known.contains(std::string(name)))
    throw Error(ErrorCode::not_found,
                fmt::format("no item has a property {}{}", quote(name), did_you_mean(name, known)));
}

void edit(protocol::Client& client, std::string_view field, const FreeValue& value) {
  const std::vector<std::string_view> parts = split(field, ".");
  const auto kind = std::ranges::find(kEditable, parts.front(), &Editable::name);
  if (kind == kEditable.end() || parts.size() < (kind->domain == &kSettings ? 2 : 3)) {
    throw Error(ErrorCode::usage,
                "a field is item.ID.FIELD, object.ID.FIELD, loot.ID.FIELD, recipe.ID.FIELD, "
                "rules.FIELD or inventory.FIELD");
  }
  Keys keys = Keys(parts).subspan(1);
  const Record record = record_in(client.snapshot(), *kind, keys);
  if (keys.front() == "id") throw Error(ErrorCode::usage, "an id cannot be varied");
  const Document now = parse_json(client.snapshot().kinds().of(record.key()).to_json(record));
  if (keys.size() > 1 && keys[0] == "properties" && !now.root()["properties"][keys[1]].exists())
    require_known_property(client.snapshot(), keys[1]);
  std::string patch;
  JsonWriter json(patch);
  write_patch(json, now.root(), keys, value, false);

  const std::string id = to_json(now.root()["id"]);
  const Document params =
      parse_json(kind->domain == &kSettings ? fmt::format(R"({{"patch":{}}})", patch)
                 : kind->domain == &kObjects
                     ? fmt::format(R"({{"id":{},"patch":{}}})", id, patch)
                     : fmt::format(R"({{"value":{{"id":{},{}}})", id, patch.substr(1)));
  client.ask({{std::string(kind->command), protocol::Params(params.root())}});
}

}  // namespace

Variation Variation::parse(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || equals + 1 == text.size() || !is_utf8(text))
    throw Error(
        ErrorCode::usage,
        fmt::format("--vary takes FIELD=A,B,C or FIELD=FROM..TO:STEP, not {}", quote(text)));
  Variation variation{std::string(text.substr(0, equals))};
  const std::string_view values = text.substr(equals + 1);
  if (auto range = range_in(values)) {
    variation.values = std::move(*range);
    return variation;
  }
  try {
    variation.values =
        decode<std::vector<FreeValue>>(formats::parse_yaml(fmt::format("[{}]", values)).root());
  } catch (const Error& error) {
    throw Error(ErrorCode::usage,
                fmt::format("{} is not a list of values: {}", quote(values), error.message));
  }
  if (variation.values.empty())
    throw Error(ErrorCode::usage, fmt::format("{} has no value", quote(text)));
  return variation;
}

void set_field(protocol::Client& client, std::string_view field, const FreeValue& value) {
  try {
    edit(client, field, value);
  } catch (const Error& error) {
    throw Error(
        error.code,
        fmt::format("cannot set {} to {}: {}", printable(field), printable(value.json),
                    error.problems.empty() ? error.message : error.problems.front().message));
  }
}

}  // namespace satchel::experiment
