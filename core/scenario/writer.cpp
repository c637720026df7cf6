#include "scenario/writer.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/json/json.h"
#include "base/reflect/fields.h"
#include "base/text/number.h"
#include "base/text/text.h"

namespace satchel::scenario {
namespace {

bool can_be_bare(std::string_view text) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const auto is_plain = [&](char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == ' ';
  };
  const auto is_word = [&](std::string_view word) { return equal_ignoring_case(text, word); };
  constexpr auto kNotText = std::to_array<std::string_view>({"null", "true", "false"});
  return !text.empty() && is_letter(text.front()) && text.back() != ' ' &&
         std::ranges::all_of(text, is_plain) && std::ranges::none_of(kNotText, is_word);
}

std::string spelt_text(std::string_view text, ScalarStyle style = {}) {
  return style.bare_words && can_be_bare(text) ? std::string(text) : encode(text);
}

std::string spelt_json(const std::string& json) { return spelt(parse_json(json).root()); }

void write_step(const StepText& step, std::string& out) {
  if (!step.comment.empty()) out += fmt::format("  # {}\n", printable(step.comment));
  out += fmt::format("  - {}: {}\n", step.command, spelt_json(step.params));
  if (!step.result.empty()) out += fmt::format("    result: {}\n", spelt_json(step.result));
  if (!step.events.empty()) out += fmt::format("    events: {}\n", spelt_json(step.events));
  if (step.error) out += fmt::format("    error: {}\n", name_of(*step.error));
}

}  // namespace

std::string spelt(Value value, ScalarStyle style) {
  if (value.is_list() || value.is_map()) {
    std::vector<std::string> parts;
    for (const Value member : value) {
      parts.push_back((value.is_map() ? spelt_text(member.key(), style) + ": " : "") +
                      spelt(member, style));
    }
    return fmt::format("{}{}{}", value.is_map() ? '{' : '[', fmt::join(parts, ", "),
                       value.is_map() ? '}' : ']');
  }
  if (style.rounded && value.is_number() && !parse_integer(value.text()))
    return *canonical_number(fmt::format("{:.6f}", *parse_double(value.text())));
  return value.is_text() ? spelt_text(value.text(), style) : to_json(value);
}

std::vector<StepText> steps_of(const analysis::Witness& witness) {
  std::vector<StepText> steps;
  for (const analysis::WitnessStep& step : witness) {
    steps.push_back({step.command,
                     step.params.json,
                     {},
                     step.events ? step.events->json : "",
                     step.error,
                     step.note});
  }
  return steps;
}

std::string write_scenario(const ScenarioText& scenario) {
  std::string out;
  if (!scenario.name.empty()) out += fmt::format("name: {}\n", spelt_text(scenario.name));
  if (!scenario.description.empty())
    out += fmt::format("description: {}\n", spelt_text(scenario.description));
  if (scenario.project) out += fmt::format("project: {}\n", spelt_text(*scenario.project));
  out += "steps:\n";
  for (const StepText& step : scenario.steps) write_step(step, out);
  return out;
}

}  // namespace satchel::scenario
