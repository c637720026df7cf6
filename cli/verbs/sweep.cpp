#include "experiment/sweep.h"

#include <fmt/format.h>

#include <utility>

#include "base/json/locator.h"
#include "base/text/number.h"
#include "base/text/text.h"
#include "cli/arguments/verb.h"
#include "cli/output/suites.h"
#include "experiment/sweep_files.h"
#include "scenario/scenario_projects.h"

namespace satchel::cli {
namespace {

constexpr std::string_view kDefaultSeeds = "1000";
constexpr std::int64_t kLongestBar = 40;

struct SweepFormat {
  std::string_view name;
  std::string (*write)(const experiment::SweepResult&);
  std::string_view sign;  // Text that every such file has, by which an old one is recognised.
};

constexpr auto kSweepFormats = std::to_array<SweepFormat>({
    {"json", [](const experiment::SweepResult& sweep) { return encode(sweep) + '\n'; },
     "\"fingerprint\":"},
    {"csv", experiment::sweep_csv, "runs,passed,pass_rate,"},
    {"svg", experiment::sweep_svg, ">passed</text>"},
});

const SweepFormat* format_named(std::string_view name) {
  const auto found = std::ranges::find(kSweepFormats, name, &SweepFormat::name);
  return found == kSweepFormats.end() ? nullptr : &*found;
}

// The file is replaced, so it must not be a project or an item table.
const SweepFormat& sweep_format(const fs::path& file) {
  const std::string extension = lowercase(file.extension().string());
  const SweepFormat* format = extension.empty() ? nullptr : format_named(extension.substr(1));
  if (format == nullptr)
    throw Error(ErrorCode::usage, fmt::format("--output takes a .csv, .json or .svg file, not {}",
                                              quote(file.string())));
  std::error_code not_a_file;
  const std::string old = fs::is_regular_file(file, not_a_file) ? read_file(file) : "";
  if (trim(old).empty() || old.find(format->sign) != std::string::npos) return *format;
  throw Error(ErrorCode::usage,
              fmt::format("{} exists and is not from a sweep; name another file for --output",
                          file.string()));
}

void read_seeds(const std::string& given, experiment::SweepPlan& plan) {
  const std::size_t dots = given.find("..");
  const auto first = dots == std::string::npos ? 0 : parse_integer(given.substr(0, dots));
  const auto end = parse_integer(dots == std::string::npos ? given : given.substr(dots + 2));
  if (!first || !end || *first < 0 || *end < (dots == std::string::npos ? 1 : *first))
    throw Error(ErrorCode::usage,
                fmt::format("--seeds must be a number of seeds, or FIRST..LAST from 0 up, not {}",
                            quote(given)));
  plan.first_seed = *first;
  plan.seeds = std::min(*end - *first, experiment::SweepPlan::kMostRuns + 1) +
               (dots == std::string::npos ? 0 : 1);
}

experiment::SweepResult sweep(const Invocation& invocation) {
  const std::vector<fs::path> files = invocation.paths("SCENARIO");
  if (files.size() != 1)
    throw Error(ErrorCode::usage, "give one scenario; or give --merge, and the results of shards");
  const scenario::SuiteOptions sharing = suite_options(invocation);
  experiment::SweepPlan plan{.shard = static_cast<std::int64_t>(sharing.shard),
                             .shards = static_cast<std::int64_t>(sharing.shards),
                             .jobs = sharing.jobs};
  read_seeds(invocation.text("--seeds").value_or(std::string(kDefaultSeeds)), plan);
  for (const std::string& text : invocation.all("--vary"))
    plan.variations.push_back(experiment::Variation::parse(text));
  const std::vector<std::string> measures = invocation.all("--measure");
  const std::set<std::string> distinct(measures.begin(), measures.end());
  plan.measures.assign(distinct.begin(), distinct.end());

  const scenario::Scenario scenario =
      scenario::Scenario::read(files.front(), read_file(files.front()),
                               measures.empty() ? scenario::Scenario::Checks::required
                                                : scenario::Scenario::Checks::optional);
  std::optional<std::string> name;
  scenario::ScenarioProjects fixtures(scenario.project ? Project()
                                                       : current_project(invocation, files, name));
  ProgressBar progress("run");
  plan.on_progress = [&](std::size_t done, std::size_t total) { progress.update(done, total); };
  return experiment::run_sweep(scenario, fixtures.project_for(scenario), plan);
}

experiment::SweepResult merge(const Invocation& invocation) {
  invocation.refuse({"--seeds", "--vary", "--measure", "--shard"}, "has no effect on --merge");
  std::vector<experiment::SweepResult> shards;
  for (const fs::path& file : invocation.paths("SCENARIO")) {
    std::string text = read_file(file);
    shards.push_back(naming_file(file.string(), [&] {
      // The file may be what --output wrote, or the envelope that --format json printed.
      const Document document = parse_json(std::move(text));
      const Value result =
          document.root()["ok"].exists() ? document.root()["result"] : document.root();
      if (!result["fingerprint"].exists() || result["cases"].size() == 0)
        throw Error(ErrorCode::invalid, "this is not the result of a sweep");
      return decode<experiment::SweepResult>(result);
    }));
  }
  return experiment::merge_shards(shards);
}

void print_values(const Console& out, const std::string& measure,
                  const experiment::Distribution& values) {
  std::string figures =
      fmt::format("  mean {}  deviation {}  min {}", experiment::rounded(values.mean),
                  experiment::rounded(values.deviation), experiment::rounded(values.min));
  for (const int percent : experiment::Distribution::kPercentiles)
    figures += fmt::format("  p{} {}", percent, experiment::rounded(values.percentile(percent)));
  out.line({{"  " + measure, Tone::key},
            {fmt::format("{}  max {}", figures, experiment::rounded(values.max))}});
  const std::int64_t tallest =
      std::ranges::max(values.histogram, {}, &experiment::Bin::count).count;
  std::vector<Line> rows;
  bool was_empty = false;
  for (const experiment::Bin& bin : values.histogram) {
    if (std::exchange(was_empty, bin.count == 0) && bin.count == 0) {
      rows.back() = {{"⋮", Tone::faint}};
      continue;
    }
    std::string bar;
    for (std::int64_t drawn = 0; drawn * tallest < bin.count * kLongestBar; ++drawn) bar += "█";
    rows.push_back({{label_of(bin)}, {std::to_string(bin.count), Tone::faint}, {bar, Tone::key}});
  }
  out.table(rows, 4);
}

void print_sweep(const Console& out, const experiment::SweepResult& sweep) {
  out.line(
      {{sweep.scenario, Tone::strong},
       {fmt::format(", seeds {} to {}", sweep.first_seed, sweep.first_seed + (sweep.seeds - 1))},
       {sweep.shards > 1 ? fmt::format(", shard {}/{}", sweep.shard, sweep.shards) : ""}});
  for (const experiment::SweepCase& which : sweep.cases) {
    out.line({{which.set.empty() ? "" : label_of(which) + ": ", Tone::strong},
              {fmt::format("{} of {} passed ({}%)", which.passed, which.runs,
                           experiment::rounded(100 * which.pass_rate)),
               which.passed == which.runs ? Tone::good : Tone::bad}});
    if (which.first_failing_seed && which.failure) {
      const Problem place{.file = which.failure->file, .line = which.failure->line};
      out.line(fmt::format("  first failing seed {}: {}: {}", *which.first_failing_seed,
                           place.place(), which.failure->message));
      for (const std::string& detail : which.failure->details()) out.line("    " + detail);
    }
    for (const auto& [measure, values] : which.values) print_values(out, measure, values);
  }
}

double least_pass_rate(const Invocation& invocation) {
  const std::string given = invocation.text("--min-pass-rate").value_or("1");
  const std::optional<double> rate = parse_double(given);
  if (rate >= 0 && rate <= 1) return *rate;
  throw Error(ErrorCode::usage,
              fmt::format("--min-pass-rate must be from 0 to 1, not {}", quote(given)));
}

int run_sweep(Invocation& invocation) {
  const double least = least_pass_rate(invocation);
  std::vector<std::pair<fs::path, const SweepFormat*>> outputs;
  for (const fs::path& file : invocation.paths("--output"))
    outputs.emplace_back(file, &sweep_format(file));

  const experiment::SweepResult result =
      invocation.has("--merge") ? merge(invocation) : sweep(invocation);
  for (const auto& [file, format] : outputs) {
    write_report(file, format->write(result));
  }
  if (invocation.wants_json()) {
    invocation.out.raw_line(protocol::Reply::of_result(encode(result)).json);
  } else if (const SweepFormat* format = format_named(invocation.text("--format").value_or(""))) {
    invocation.out.raw(format->write(result));
  } else {
    print_sweep(invocation.out, result);
  }
  const auto falls_short = [&](const experiment::SweepCase& which) {
    return which.runs > 0 && which.pass_rate < least;
  };
  return std::ranges::any_of(result.cases, falls_short) ? 1 : 0;
}

}  // namespace

Verb sweep_verb() {
  return {"sweep",
          "Run one scenario over many seeds, and over values of a field",
          {positional("SCENARIO", "A scenario file; with --merge, the .json results of shards",
                      Argument::Takes::many),
           option("--seeds", "N|A..B", "How many, from 0, or which (default: 1000)"),
           repeatable("--measure", "PATH",
                      "A number in the final state, such as ground.gem; repeatable"),
           repeatable("--vary", "FIELD=VALUES",
                      "Such as item.gem.value=5,10 or rules.player.health=50..100:25; repeatable"),
           repeatable("--output", "FILE", "Also write a .csv, .json or .svg file; repeatable"),
           option("--min-pass-rate", "RATE", "Exit 1 below this, from 0 to 1 (default: 1)"),
           option("--jobs", "N", "Runs at a time (default: one for each core)"),
           option("--shard", "I/N", "Run only share I of N of the seeds, from 1"),
           flag("--merge", "Join the results of all shards of one sweep")},
          "satchel sweep loot.scenario.yaml --seeds 10000 --measure ground.gem --output gems.svg\n"
          "satchel sweep loot.scenario.yaml --vary loot.nest.entries.1.weight=1..4 --measure "
          "ground.gem --format csv\n"
          "satchel sweep loot.scenario.yaml --shard 1/2 --output 1.json\n"
          "satchel sweep --merge 1.json 2.json",
          run_sweep,
          nullptr,
          {"text", "json", "csv", "svg"}};
}

}  // namespace satchel::cli
