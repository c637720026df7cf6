#include "scenario/matcher.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/json/json.h"
#include "base/text/number.h"
#include "base/text/text.h"
#include "base/text/unicode.h"
#include "model/edit/spelling.h"
#include "scenario/field_hint.h"

namespace satchel::scenario {
namespace {

constexpr double kTolerance = 1e-6;
constexpr auto kOperators = std::to_array<std::string_view>({"<", "<=", ">", ">=", "==", "!="});

bool is_comparison(Value expected) {
  return expected.is_map() && expected.size() > 0 &&
         std::ranges::count(kOperators, (*expected.begin()).key()) != 0;
}

// Whole numbers compare exactly, to all 64 bits.
std::partial_ordering order(Value actual, Value expected) {
  const auto left = parse_integer(actual.text());
  const auto right = parse_integer(expected.text());
  if (left && right) return *left <=> *right;
  const double difference = *parse_double(actual.text()) - *parse_double(expected.text());
  return std::abs(difference) <= kTolerance ? std::partial_ordering::equivalent : difference <=> 0;
}

bool holds(std::string_view comparator, std::partial_ordering found) {
  if (comparator == "<") return found < 0;
  if (comparator == "<=") return found <= 0;
  if (comparator == ">") return found > 0;
  if (comparator == ">=") return found >= 0;
  return comparator == "!=" ? found != 0 : found == 0;
}

bool satisfies(Value actual, Value comparison) {
  for (const Value bound : comparison) {
    if (!holds(bound.key(), order(actual, bound))) return false;
  }
  return true;
}

// Compares two values without looking inside maps and lists. The caller compares their members.
bool agrees_at_top(Value expected, Value actual) {
  if (is_comparison(expected)) return actual.is_number() && satisfies(actual, expected);
  if (expected.kind() != actual.kind()) return false;
  if (expected.is_number()) return order(actual, expected) == 0;
  if (expected.is_list()) return expected.size() == actual.size();
  return expected.text() == actual.text() || to_nfc(expected.text()) == to_nfc(actual.text());
}

const Outline& anything() { return type_of<FreeValue>().outline; }

const Outline& element_of(const Outline& outline) {
  return outline.element != nullptr ? outline.element->outline : anything();
}

// The value that a key is taken to have when a reply leaves it out.
Value blank_for(const Outline& outline) {
  static const Document blanks =
      parse_json(R"({"null": null, "zero": 0, "false": false, "text": "", "map": {}})");
  switch (outline.shape) {
    case Shape::integer:
    case Shape::number:
      return blanks.root()["zero"];
    case Shape::boolean:
      return blanks.root()["false"];
    case Shape::text:
      return blanks.root()["text"];
    case Shape::map:
      return blanks.root()["map"];
    default:
      return blanks.root()["null"];
  }
}

// Whether a dotted path ends in this field.
bool ends_in(std::string_view path, std::string_view field) {
  return path.substr(path.rfind('.') + 1) == field;
}

// Replies give objects by id, but a scenario may give one by name, since ids can be long hashes.
bool names_an_object(Value expected, const Outline& outline, std::string_view path) {
  return expected.is_text() && outline.unwrapped().shape == Shape::integer &&
         ends_in(path, "object");
}

constexpr std::string_view kContainerPrefix = "object:";

// Whether this is a bag such as "object:chest", which replies give as "object:7".
bool names_a_container(std::string_view bag) {
  return bag.starts_with(kContainerPrefix) && !parse_integer(bag.substr(kContainerPrefix.size()));
}

bool can_be(const Outline& outline, Value expected) {
  switch (outline.shape) {
    case Shape::boolean:
      return expected.kind() == Value::Kind::boolean;
    case Shape::integer:
    case Shape::number:
      return expected.is_number() || is_comparison(expected);
    case Shape::text:
    case Shape::choice:
      return expected.is_text();
    case Shape::list:
      return expected.is_list();
    case Shape::map:
    case Shape::record:
      return expected.is_map();
    default:
      return true;
  }
}

}  // namespace

Matcher::Spot Matcher::Spot::below(const Outline& inner, const Constraints& limits,
                                   std::string_view key) const {
  return {inner, limits,
          path.empty() ? printable(key) : fmt::format("{}.{}", path, printable(key))};
}

std::vector<Discrepancy> Matcher::inspect(Value expected, const Type& type) {
  top_ = &type.outline;
  inspect(expected, {type.outline, kUnconstrained, ""});
  return std::exchange(found_, {});
}

std::vector<Discrepancy> Matcher::compare(Value expected, Value actual, const Type& type) {
  compare(expected, actual, {type.outline, kUnconstrained, ""});
  return std::exchange(found_, {});
}

void Matcher::inspect(Value expected, const Spot& spot) {
  if (expected.is_null() && (spot.outline.shape == Shape::optional || !spot.path.empty())) return;
  const Outline& outline = spot.outline.unwrapped();
  const Spot inner{outline, spot.constraints, spot.path};
  if (names_an_object(expected, outline, spot.path)) {
    id_of_object(expected.text(), expected, spot);
    return;
  }
  if (!can_be(outline, expected)) {
    return fault(expected, spot, fmt::format("can never be {}", expected.brief()));
  }
  if (expected.is_map()) return inspect_map(expected, inner);
  std::size_t index = 0;
  for (const Value element : expected)
    inspect(element, inner.below(element_of(outline), spot.constraints, std::to_string(index++)));
  if (expected.is_text()) inspect_scalar(expected, inner);
}

void Matcher::inspect_map(Value expected, const Spot& spot) {
  if (expected.size() == 0)
    return fault(expected, spot, "is an empty map, which matches anything; name what to check");
  for (const Value member : expected) {
    if (is_comparison(expected)) {
      if (std::ranges::count(kOperators, member.key()) == 0 || !member.is_number()) {
        fault(member, spot, fmt::format("compares with {} and a number", either(kOperators)));
      }
    } else if (spot.outline.shape != Shape::record) {
      const Outline& element = element_of(spot.outline);
      const bool is_map_of_maps = spot.outline.shape == Shape::map && element.shape == Shape::map;
      inspect(member, spot.below(element, is_map_of_maps ? spot.constraints : kUnconstrained,
                                 member.key()));
    } else if (const Field* field = spot.outline.field(member.key())) {
      inspect(member, spot.below(field->type->outline, field->constraints, member.key()));
    } else {
      const std::string owner = spot.path.empty() ? std::string(whole_) : quote(spot.path);
      found_.push_back({.expected = member,
                        .path = spot.path,
                        .fault = fmt::format("{} has no field {}{}", owner, quote(member.key()),
                                             hint_for(member.key(), spot))});
    }
  }
}

// Suggests a similar field of the same record, or else a place further in or elsewhere in the
// reply.
std::string Matcher::hint_for(std::string_view key, const Spot& spot) const {
  Suggestion suggestion(key);
  for (const Field& known : spot.outline.fields) suggestion.consider(known.name);
  if (std::string hint = suggestion.hint(); !hint.empty()) return hint;

  std::optional<std::string> place = find_place_for(key, spot.outline, project_);
  if (place && !spot.path.empty()) place = fmt::format("{}.{}", spot.path, *place);
  if (!place) place = find_place_for(key, *top_, project_);
  return place ? fmt::format("; did you mean {}?", *place) : "";
}

void Matcher::inspect_scalar(Value expected, const Spot& spot) {
  const std::span<const std::string_view> choices = spot.outline.choices;
  if (!choices.empty() && std::ranges::count(choices, expected.text()) == 0) {
    fault(
        expected, spot,
        fmt::format("can never be {}{}", expected.brief(), did_you_mean(expected.text(), choices)));
  }
}

void Matcher::check_name(Value at, std::string_view name, const Spot& spot) {
  const Domain* domain = spot.constraints.refers_to;
  const std::span<const std::string_view> choices = spot.constraints.one_of;
  if (domain != nullptr && !(domain == &kCurrencies && (name == kGold || name == kEnergy)) &&
      !project_.defines(*domain, spelling_in(project_, *domain, name))) {
    fault(at, spot, "cannot be checked: " + project_.no_such(*domain, name));
  } else if (!choices.empty() && std::ranges::count(choices, name) == 0) {
    fault(at, spot, fmt::format("has only {}, not {}", either(choices), quote(name)));
  }
}

void Matcher::compare(Value expected, Value actual, const Spot& spot) {
  const Outline& outline = spot.outline.unwrapped();
  if (names_an_object(expected, outline, spot.path)) {
    if (id_of_object(expected.text(), expected, spot) != actual.text())
      mismatch(expected, actual, spot);
    return;
  }
  if (ends_in(spot.path, "bag") && spot.outline.shape != Shape::any && expected.is_text() &&
      names_a_container(expected.text()) && expected.text() != actual.text()) {
    if (bag_by_id(expected.text(), expected, spot) != actual.text())
      mismatch(expected, actual, spot);
    return;
  }
  if (!agrees_at_top(expected, actual)) return mismatch(expected, actual, spot);
  const Spot inner{outline, spot.constraints, spot.path};
  if (actual.is_map()) {
    for (const Value member : expected) compare_member(member, actual, inner);
  } else if (actual.is_list()) {
    std::size_t index = 0;
    for (auto want = expected.begin(), got = actual.begin(); want != expected.end();
         ++want, ++got) {
      compare(*want, *got,
              inner.below(element_of(outline), spot.constraints, std::to_string(index++)));
    }
  }
}

std::string Matcher::id_of_object(std::string_view name, Value at, const Spot& spot) {
  try {
    return id_in(project_.object(ObjectRef::named(name), Path()).key());
  } catch (const Error& error) {
    fault(at, spot, "cannot be checked: " + error.message);
    return {};
  }
}

std::string Matcher::bag_by_id(std::string_view bag, Value at, const Spot& spot) {
  return std::string(kContainerPrefix) +
         id_of_object(bag.substr(kContainerPrefix.size()), at, spot);
}

std::string Matcher::key_in_reply(Value expected, Value container, const Spot& spot) {
  const std::string_view key = expected.key();
  if (ends_in(spot.path, "bags") && names_a_container(key) && !container[key].exists())
    return bag_by_id(key, expected, spot);
  if (const Domain* domain = spot.constraints.refers_to) return spelling_in(project_, *domain, key);
  const bool is_keyed_by_object = spot.outline.shape == Shape::map && ends_in(spot.path, "objects");
  if (!is_keyed_by_object || container[key].exists() || parse_integer(key)) return std::string(key);
  return id_of_object(key, expected, spot);
}

void Matcher::compare_member(Value expected, Value container, const Spot& spot) {
  const Value actual = container[key_in_reply(expected, container, spot)];
  const Field* field = spot.outline.field(expected.key());
  const Outline& outline = field != nullptr ? field->type->outline : element_of(spot.outline);
  const Spot inner =
      spot.below(outline, field != nullptr ? field->constraints : spot.constraints, expected.key());
  if (actual.exists()) return compare(expected, actual, inner);

  // A missing key may count as 0 or empty, but only if it is a valid key. Otherwise a misspelt one
  // would always pass.
  const Constraints& limits = spot.constraints;
  const bool has_known_keys =
      (limits.refers_to != nullptr || !limits.one_of.empty()) && outline.shape != Shape::map;
  if (field == nullptr && has_known_keys) check_name(expected, expected.key(), spot);
  const bool is_blank = field != nullptr
                            ? field->omit_default
                            : limits.sparse || (has_known_keys && outline.shape == Shape::integer);
  if (is_blank && !(expected.is_null() && outline.shape != Shape::optional))
    return compare(expected, blank_for(outline), inner);
  if (expected.is_null() && (is_blank || has_known_keys || outline.shape == Shape::any)) return;
  Suggestion suggestion(expected.key());
  for (const Value member : container) suggestion.consider(member.key());
  found_.push_back({expected, inner.path, "nothing there" + suggestion.hint()});
}

void Matcher::fault(Value expected, const Spot& spot, std::string_view why) {
  const std::string_view subject = spot.path.empty() ? whole_ : spot.path;
  found_.push_back(
      {.expected = expected, .path = spot.path, .fault = fmt::format("{} {}", subject, why)});
}

void Matcher::mismatch(Value expected, Value actual, const Spot& spot) {
  found_.push_back({.expected = expected,
                    .path = spot.path,
                    .actual = to_json(actual),
                    .is_literal = !expected.is_map() && !actual.is_map()});
}

}  // namespace satchel::scenario
