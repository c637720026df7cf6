#include <fmt/format.h>

#include "base/hash.h"
#include "base/text/text.h"
#include "cli/arguments/verb.h"
#include "cli/client/staleness.h"
#include "cli/output/suites.h"
#include "conformance/reproduction.h"
#include "conformance/scenarios.h"
#include "conformance/search.h"
#include "model/project/project_file.h"

namespace satchel::cli {
namespace {

using namespace conformance;

constexpr std::int64_t kUsualTimeout = 10;
constexpr std::int64_t kLongestTimeout = 86'400;
constexpr std::int64_t kMostSteps = 10'000;
constexpr std::size_t kDivergencesShown = 10;

struct DisagreementReport {
  std::vector<FreeValue> steps;
  std::int64_t steps_at_first = 0;
  bool repeats = true;
  std::vector<Divergence> differences;
  std::string scenario;

  static void describe(Fields<DisagreementReport>& fields) {
    fields.add("steps", &DisagreementReport::steps, "The requests after play.start");
    fields.add("steps_at_first", &DisagreementReport::steps_at_first, "Before shrinking");
    fields.add("repeats", &DisagreementReport::repeats, "Whether it came again on a second try");
    fields.add("differences", &DisagreementReport::differences, "After the last step");
    fields.add("scenario", &DisagreementReport::scenario, "The file that was written");
  }
};

struct ConformReport : Coverage {
  bool agrees = true;
  std::int64_t seed = 0;
  std::optional<DisagreementReport> disagreement;

  static void describe(Fields<ConformReport>& fields) {
    fields.add("agrees", &ConformReport::agrees, "Whether no sequence found a difference");
    fields.add("seed", &ConformReport::seed, "Of the sequences");
    Coverage::describe(fields);
    fields.add("disagreement", &ConformReport::disagreement, "The first, made small");
  }
};

// Files are named by their content, so one never replaces a different one.
std::string stem_for(std::string_view content) {
  return "conform-" + Digest::of(content).hex().substr(0, 8);
}

std::string write_output(const Invocation& invocation, const std::string& name,
                         std::string_view content) {
  const fs::path folder = invocation.text("--output").value_or("");
  write_report(folder / name, content);
  return repair_utf8((folder / name).string());
}

DisagreementReport write_down(const Invocation& invocation, const Counterexample& found) {
  DisagreementReport report{{}, found.steps_at_first, found.repeats, found.divergences};
  for (const TrialStep& step : found.trial.steps) {
    report.steps.push_back(
        {fmt::format(R"({{"command":"{}","params":{}}})", step.command, step.params_json())});
  }
  scenario::ScenarioText scenario = scenario_of(found.trial, found.divergences);
  const std::string project = write_project(found.trial.project);
  const std::string stem = stem_for(project + scenario::write_scenario(scenario));
  scenario.project = stem + ".project.json";
  write_output(invocation, *scenario.project, project);
  report.scenario =
      write_output(invocation, stem + ".scenario.yaml", scenario::write_scenario(scenario));
  return report;
}

// Formats counts as "full bag 1,204, last slot 0".
std::string tally(Value counts) {
  std::vector<std::string> parts;
  for (const Value count : counts)
    parts.push_back(fmt::format("{} {}", replace_all(count.key(), "_", " "), count.text()));
  return fmt::format("{}", fmt::join(parts, ", "));
}

void print_agreement(const Console& out, const ConformReport& report, Value result) {
  std::vector<Line> rows{{{"commands", Tone::faint}, {tally(result["commands"])}},
                         {{"edges", Tone::faint}, {tally(result["edges"])}}};
  if (!report.left_out.empty()) {
    rows.push_back({{"left out", Tone::notice},
                    {"items that need a feature the adapter lacks: " + tally(result["left_out"])}});
  }
  out.table(rows);
  out.line({{fmt::format("the adapter agrees: {}, {}, {} of {}, seed {}",
                         counted(report.sequences, "sequence"), counted(report.steps, "step"),
                         fmt::group_digits(report.items), counted(report.all_items, "item"),
                         report.seed),
             Tone::good}});
}

// Words one side of a difference. In JSON, a refusal is null if there was none, and true if it gave
// no reason.
std::string worded(const Divergence& divergence, const std::string& json) {
  std::string value = scenario::spelt(parse_json(json).root());
  if (divergence.path.front() != "error") return value;
  return json == "null" ? "accepted" : json == "true" ? "refused" : "refused: " + value;
}

void print_disagreement(const Console& out, const ConformReport& report, Value steps) {
  const DisagreementReport& found = *report.disagreement;
  out.line({{fmt::format("the adapter disagrees in sequence {} of seed {}", report.sequences,
                         report.seed),
             Tone::bad},
            {fmt::format(", after {}", counted(found.steps_at_first, "step"))},
            {found.repeats ? fmt::format("; shrunk to {}", found.steps.size()) : ""}});
  out.line("  play.start");
  for (const Value step : steps)
    out.line(fmt::format("  {} {}", step["command"].text(), scenario::spelt(step["params"])));

  out.line("");
  const std::size_t shown = std::min(found.differences.size(), kDivergencesShown);
  for (const Divergence& divergence : std::span(found.differences).first(shown)) {
    out.line({{"  " + divergence.dotted_path(), Tone::strong}});
    out.line({{"    Satchel  ", Tone::faint}, {worded(divergence, divergence.satchel.json)}});
    out.line({{"    adapter  ", Tone::faint}, {worded(divergence, divergence.adapter.json)}});
  }
  if (shown < found.differences.size())
    out.line("  and " + counted(found.differences.size() - shown, "more difference"));
  out.line("");
  if (!found.repeats) {
    out.line(
        {{"a second try agreed, so play.start does not reset the adapter, or chance plays a part",
          Tone::notice}});
  }
  out.line("wrote " + found.scenario);
}

// The lock is let go before the adapter starts, which may want to open the project itself.
Project existing_project(const Invocation& invocation) {
  const Connection connection = invocation.connect(invocation.target());
  connection.require_project();
  require_current(invocation, connection);
  return connection.client->snapshot();
}

Adapter start_adapter(const Invocation& invocation) {
  const std::int64_t seconds = invocation.number("--timeout", 1).value_or(kUsualTimeout);
  return {invocation.all("COMMAND"), std::chrono::seconds(std::min(seconds, kLongestTimeout))};
}

int run_scenarios(const Invocation& invocation) {
  invocation.refuse({"--sequences", "--steps", "--seed", "--output"},
                    "is for generated sequences, not for --scenarios");
  const scenario::SuiteOptions options = suite_options(invocation);
  const std::vector<fs::path> files = scenario::find_scenarios(invocation.paths("--scenarios"));
  std::optional<std::string> project_name;
  const Project project = current_project(invocation, files, project_name);

  Adapter adapter = start_adapter(invocation);
  scenario::SuiteResult suite = run_suite_on(adapter, files, project, options);
  suite.project = project_name;
  if (suite.failed == 0) adapter.finish();
  if (suite.skipped > 0 && suite.passed + suite.failed == 0) {
    const scenario::Outcome& first = suite.scenarios.front();
    throw Error(ErrorCode::invalid,
                fmt::format("every scenario was skipped, so nothing was compared; in {}, {}",
                            first.file, *first.reason));
  }
  return report_suite(invocation, suite);
}

int run_sequences(const Invocation& invocation) {
  invocation.refuse({"--filter", "--junit"}, "needs --scenarios");
  SearchOptions options;
  options.seed = invocation.number("--seed", 0).value_or(options.seed);
  options.sequences = invocation.number("--sequences", 1).value_or(options.sequences);
  options.steps = invocation.number("--steps", 1).value_or(options.steps);
  if (options.steps > kMostSteps)
    throw Error(ErrorCode::usage, fmt::format("--steps must be at most {}", kMostSteps));
  const Project project = existing_project(invocation);

  Adapter adapter = start_adapter(invocation);
  ProgressBar progress("sequence");
  options.on_progress = [&](std::size_t done, std::size_t total) { progress.update(done, total); };
  const SearchResult found = search(project, adapter, options);
  progress.clear();

  ConformReport report{found.coverage, !found.counterexample, options.seed};
  if (found.counterexample) {
    report.disagreement = write_down(invocation, *found.counterexample);
  } else {
    adapter.finish();
  }
  invocation.show(protocol::Reply::of_result(encode(report)), [&](Value reply) {
    if (report.agrees) return print_agreement(invocation.out, report, reply["result"]);
    print_disagreement(invocation.out, report, reply["result"]["disagreement"]["steps"]);
  });
  return report.agrees ? 0 : 1;
}

int run_conform(Invocation& invocation) {
  try {
    return invocation.has("--scenarios") ? run_scenarios(invocation) : run_sequences(invocation);
  } catch (const Breakdown& breakdown) {
    if (breakdown.requests.empty()) throw;
    const std::string file =
        write_output(invocation, stem_for(breakdown.requests) + ".jsonl", breakdown.requests);
    throw Error(breakdown.code, fmt::format("{}; {} has the requests", breakdown.message, file));
  }
}

}  // namespace

Verb conform_verb() {
  return {"conform",
          "Find where a game's own inventory code differs from Satchel",
          {positional("COMMAND", "After --, the adapter: a program that answers JSON Lines",
                      Argument::Takes::many),
           option("--sequences", "N", "How many to generate (default 1000)"),
           option("--steps", "N", "About how long each is (default 20)"),
           option("--seed", "N", "Decides the sequences (default 0)"),
           option("--output", "FOLDER", "Where to write what is found (default: here)"),
           repeatable("--scenarios", "PATH", "Play these scenarios instead; may be repeated"),
           option("--filter", "TEXT", "Only scenarios with this in their name or path"),
           option("--junit", "FILE", "Also write a JUnit XML report of the scenarios"),
           option("--timeout", "SECONDS", "How long to wait for each reply (default 10)")},
          "satchel conform -- python3 adapter.py\n"
          "satchel conform --scenarios scenarios -- ./game --adapter",
          run_conform};
}

}  // namespace satchel::cli
