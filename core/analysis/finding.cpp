#include "analysis/finding.h"

#include <fmt/format.h>

#include <iterator>

namespace satchel::analysis {
namespace {

constexpr std::size_t kDigitsInId = 8;

// The id depends on what the finding is about and not on its message, so that waivers survive
// rewording.
std::string id_of(const Finding& finding) {
  const std::string about =
      encode(finding.objects) + encode(finding.items) + encode(finding.recipes) + finding.topic;
  return fmt::format("{}-{}", name_of(finding.rule),
                     Digest::of(about).hex().substr(0, kDigitsInId));
}

bool names_a_finding(const Waiver& waiver) {
  const std::string prefix = waiver.rule + '-';
  return waiver.id.starts_with(prefix) && waiver.id.size() == prefix.size() + kDigitsInId &&
         waiver.id.find_first_not_of("0123456789abcdef", prefix.size()) == std::string::npos;
}

template <class T>
bool are_among(const std::vector<T>& found, const std::vector<T>& waived) {
  const auto is_waived = [&](const T& one) { return std::ranges::count(waived, one) != 0; };
  return waived.empty() || (!found.empty() && std::ranges::all_of(found, is_waived));
}

// A search that gave up has to be waived by its id, so that no broad waiver turns it into a pass.
bool covers(const Waiver& waiver, const Finding& finding) {
  if (waiver.id == finding.id) return true;
  const bool gave_up = finding.rule == Rule::undecided && finding.severity == Severity::error;
  return waiver.rule == name_of(finding.rule) && !names_a_finding(waiver) && !gave_up &&
         are_among(finding.objects, waiver.objects) && are_among(finding.items, waiver.items);
}

// Where to point the user: at the item's row if the item is at fault, and otherwise at the first
// object.
std::optional<SourcePlace> source_of(const Project& project, const Finding& finding) {
  std::vector<std::string> keys;
  if (!finding.objects.empty()) keys.push_back(object_key(finding.objects.front()));
  if (!finding.items.empty()) keys.push_back(key_for(kItems, finding.items.front()));
  if (!finding.effect.empty() || finding.rule == Rule::profit_loop) std::ranges::reverse(keys);
  for (const std::string& key : keys) {
    if (auto place = satchel::source_of(project, key)) return place;
  }
  return std::nullopt;
}

template <class T>
void append(std::vector<T>& to, std::vector<T>& more) {
  std::ranges::move(more, std::back_inserter(to));
}

}  // namespace

void Report::add(Report other) {
  append(findings, other.findings);
  append(waived, other.waived);
  append(unused_waivers, other.unused_waivers);
  append(walkthroughs, other.walkthroughs);
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    return std::pair(finding.severity, finding.rule);
  });
  errors = std::ranges::count(findings, Severity::error, &Finding::severity);
  warnings = std::ssize(findings) - errors;
}

Reporter::Reporter(const Project& project) : project_(project) {
  project.for_each<Waiver>([&](const Waiver& waiver) { waivers_.push_back(waiver); });
}

bool Reporter::add(Finding finding) {
  finding.id = id_of(finding);
  finding.source = source_of(project_, finding);
  for (const Waiver& waiver : waivers_) {
    if (!covers(waiver, finding)) continue;
    used_.insert(waiver.id);
    finding.reason = waiver.reason;
  }
  const bool stands = finding.reason.empty();
  std::vector<Finding>& list = stands ? report_.findings : report_.waived;
  list.push_back(std::move(finding));
  return stands;
}

Report Reporter::finish(const std::function<bool(std::string_view)>& was_checked) && {
  for (const Waiver& waiver : waivers_) {
    if (was_checked(waiver.rule) && !used_.contains(waiver.id))
      report_.unused_waivers.push_back(waiver.id);
  }
  Report whole;
  whole.add(std::move(report_));
  return whole;
}

void WitnessStep::describe(Fields<WitnessStep>& fields) {
  fields.add("command", &WitnessStep::command, "A play command, or expect");
  fields.add("params", &WitnessStep::params, "Its params, or the state to expect");
  fields.add("events", &WitnessStep::events, "Events that it causes").omit_default();
  fields.add("error", &WitnessStep::error, "The code that it is refused with").omit_default();
  fields.add("note", &WitnessStep::note, "For the reader").omit_default();
}

void Finding::describe(Fields<Finding>& fields) {
  fields.add("id", &Finding::id,
             "The same while it is about the same things; a waiver can name it");
  fields.add("rule", &Finding::rule, "What kind of fault it is");
  fields.add("severity", &Finding::severity, "An error fails the check");
  fields.add("message", &Finding::message, "The cause, and what follows from it").any_length();
  fields.add("objects", &Finding::objects, "The ids of the objects involved").any_count();
  fields.add("items", &Finding::items, "The ids of the items involved").any_count();
  fields.add("recipes", &Finding::recipes, "The ids of the recipes involved").omit_default();
  fields.add("source", &Finding::source, "Where its cause was imported from").omit_default();
  fields.add("reason", &Finding::reason, "Why it is waived").omit_default();
  fields.add("witness", &Finding::witness, "Play that shows it").any_count().omit_default();
}

void Walkthrough::describe(Fields<Walkthrough>& fields) {
  fields.add("scene", &Walkthrough::scene, "Where it begins");
  fields.add("steps", &Walkthrough::steps, "Play from there to an exit");
}

void Report::describe(Fields<Report>& fields) {
  fields.add("errors", &Report::errors, "How many of the findings are errors");
  fields.add("warnings", &Report::warnings, "How many are warnings");
  fields.add("findings", &Report::findings, "Errors first").any_count();
  fields.add("waived", &Report::waived, "Findings that the project waives").any_count();
  fields.add("unused_waivers", &Report::unused_waivers, "Waivers that cover no finding");
  fields.add("walkthroughs", &Report::walkthroughs, "For each start that has one, if asked for")
      .omit_default();
}

}  // namespace satchel::analysis
