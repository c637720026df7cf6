#include "experiment/narration.h"

#include <fmt/format.h>

#include "analysis/wording.h"
#include "base/text/text.h"
#include "formats/registry.h"

namespace satchel::experiment {
namespace {

using analysis::bare;
using analysis::listed;

std::string what_changed(const RecordDiff& record) {
  const std::string name = record.kind == kItems.noun ? bare(record.id) : record.label();
  if (record.change != ChangeKind::changed)
    return fmt::format("{} is {}", name, record.change == ChangeKind::added ? "new" : "gone");
  if (record.kind == kScripts.noun) return name + " has changed";
  std::vector<std::string> values;
  const std::string_view has =
      record.id == Rules::kId && record.kind == kSettings.noun ? "have" : "has";
  for (const FieldChange& field : record.fields) {
    if (field.after == FreeValue()) {
      values.push_back(fmt::format("{} no {}", has, field.field));
    } else if (field.field == "properties.weight") {
      values.push_back("weighs " + brief(field.after));
    } else {
      values.push_back(fmt::format("{} {} {}", has, field.field, brief(field.after)));
    }
  }
  return fmt::format("{} now {}", name, listed(std::move(values)));
}

std::string because(const std::vector<RecordDiff>& causes, const std::string& effect) {
  if (causes.empty()) return effect;
  std::vector<std::string> changes;
  for (const RecordDiff& cause : causes) {
    changes.push_back(what_changed(cause));
    if (cause.source && causes.size() > 1)
      changes.back() += fmt::format(" ({})", formats::describe_place(*cause.source));
  }
  const bool has_place = causes.size() == 1 && causes.front().source;
  return fmt::format("{}{}, so {}",
                     has_place ? formats::describe_place(*causes.front().source) + ": " : "",
                     listed(std::move(changes)), effect);
}

std::string where_and_why(const scenario::Failure& failure) {
  const Problem place{.file = fs::path(failure.file).filename().string(), .line = failure.line};
  if (failure.mismatches.empty()) return fmt::format("{}: {}", place.place(), failure.message);
  const scenario::Mismatch& first = failure.mismatches.front();
  return fmt::format("{}: {} ({}: expected {}, got {})", place.place(), failure.message, first.path,
                     first.expected, first.actual);
}

}  // namespace

std::string sentence_for(const FindingEffect& effect) {
  const analysis::Finding& finding = effect.finding;
  if (effect.change == ChangeKind::removed)
    return because(effect.causes, fmt::format("this finding has gone: \"{}\"", finding.message));
  // The change takes the place of the fact about the item that the message begins with.
  const bool is_about_the_cause = !finding.effect.empty() && effect.causes.size() == 1 &&
                                  effect.causes.front().kind == kItems.noun &&
                                  effect.causes.front().id == finding.items.front();
  return because(effect.causes, is_about_the_cause ? finding.effect : finding.message);
}

std::string sentence_for(const ScenarioEffect& effect) {
  const std::string scenario = "scenario " + quote(effect.name);
  if (effect.failure) {
    const std::string_view fails =
        effect.before == scenario::Verdict::failed ? "fails in another way" : "fails";
    return because(effect.causes,
                   fmt::format("{} {} at {}", scenario, fails, where_and_why(*effect.failure)));
  }
  if (effect.before == scenario::Verdict::failed)
    return because(effect.causes, scenario + " passes");
  std::vector<std::string> differences;
  for (const FieldChange& field : effect.ending)
    differences.push_back(
        fmt::format("{} {} (was {})", field.field, brief(field.after), brief(field.before)));
  return because(effect.causes, fmt::format("{} still passes, but ends with {}", scenario,
                                            listed(std::move(differences))));
}

}  // namespace satchel::experiment
