#include "scenario/update.h"

#include <fmt/format.h>

#include "base/json.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/yaml.h"
#include "scenario/runner.h"

namespace satchel {
namespace {

bool can_be_bare(std::string_view text) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const auto is_plain = [&](char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == ' ';
  };
  return !text.empty() && is_letter(text.front()) && text.back() != ' ' &&
         std::ranges::all_of(text, is_plain) && parse_yaml(std::string(text)).root().is_text();
}

// As a person would write it: bare words, spaces after commas, and no more places than are
// compared.
std::string spelt(Value value, bool bare_words) {
  if (value.is_list() || value.is_map()) {
    std::vector<std::string> parts;
    for (const Value member : value) {
      const std::string key = bare_words && can_be_bare(member.key()) ? std::string(member.key())
                                                                      : encode(member.key());
      parts.push_back((value.is_map() ? key + ": " : "") + spelt(member, bare_words));
    }
    return fmt::format("{}{}{}", value.is_map() ? '{' : '[', fmt::join(parts, ", "),
                       value.is_map() ? '}' : ']');
  }
  if (value.is_number() && !parse_integer(value.text())) {
    return *canonical_number(fmt::format("{:.6f}", *parse_double(value.text())));
  }
  return value.is_text() && bare_words && can_be_bare(value.text()) ? std::string(value.text())
                                                                    : to_json(value);
}

}  // namespace

std::optional<Updated> update_scenario(const Scenario& scenario, const Project& project) {
  std::vector<Finding> outdated;
  if (run_scenario(scenario, project, &outdated)) return std::nullopt;

  // JSON is YAML too, so one parser finds the extents in either.
  const Source& source = scenario.sources.front();
  const bool is_yaml = lowercase(source.path.extension().string()) != ".json";
  Updated updated{std::string(source.document.source())};
  Extents extents;
  parse_yaml(updated.text, &extents);

  std::map<std::size_t, std::string, std::greater<>> from_the_end;
  for (const Finding& finding : outdated) from_the_end[finding.expected.offset()] = finding.actual;
  for (const auto& [start, actual] : from_the_end) {
    if (!extents.contains(start)) return std::nullopt;
    // A block list may stand level with its key, and a flow list may not.
    const bool was_block_list = std::string_view(updated.text).substr(start).starts_with("- ");
    updated.text.replace(start, extents[start] - start,
                         (was_block_list ? "  " : "") + spelt(parse_json(actual).root(), is_yaml));
    ++updated.expectations;
  }
  if (run_scenario(Scenario::read(source.path, updated.text), project)) return std::nullopt;
  return updated;
}

}  // namespace satchel
