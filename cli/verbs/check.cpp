#include <fmt/format.h>

#include "analysis/check.h"
#include "base/text/text.h"
#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"
#include "cli/client/staleness.h"
#include "cli/output/problems.h"
#include "formats/registry.h"
#include "scenario/writer.h"

namespace satchel::cli {
namespace {

using analysis::Finding;
using analysis::Report;
using analysis::Severity;

constexpr std::size_t kShownOfEachRule = 20;

analysis::CheckOptions check_options(const Invocation& invocation) {
  analysis::CheckOptions options{.scene = invocation.text("--scene"),
                                 .walkthroughs = invocation.has("--witness")};
  options.budget = invocation.number("--budget", 1).value_or(options.budget);
  return options;
}

Report report_of(Invocation& invocation, std::int64_t& revision) {
  const Document options = parse_json(encode(check_options(invocation)));
  const Document reply =
      invocation.client().ask({{"project.check", protocol::Params(options.root())}});
  revision = decode<std::int64_t>(reply.root()["revision"]);
  auto report = decode<Report>(reply.root()["result"]);
  if (invocation.has("--saves"))
    report.add(
        invocation.client().result_of<Report>({{"save.check", protocol::Params(options.root())}}));
  return report;
}

void waive(Invocation& invocation, const Report& report) {
  const std::string id = invocation.required("--waive");
  const auto finding = std::ranges::find(report.findings, id, &Finding::id);
  if (finding == report.findings.end())
    throw Error(ErrorCode::not_found,
                fmt::format("no finding has the id {}; `satchel check` shows them", quote(id)));
  const Waiver waiver{id, std::string(name_of(finding->rule)), invocation.required("--reason")};
  const Document params = parse_json(fmt::format(R"({{"value":{}}})", encode(waiver)));
  invocation.client().ask({{"waiver.upsert", protocol::Params(params.root())}});
}

// Returns the files that it wrote.
std::vector<fs::path> write_witnesses(const Report& report, const fs::path& folder,
                                      const fs::path& project) {
  std::vector<fs::path> files;
  const auto write = [&](const std::string& stem, std::string name,
                         const analysis::Witness& steps) {
    scenario::ScenarioText scenario{.name = std::move(name), .steps = scenario::steps_of(steps)};
    if (!protocol::is_database(project))
      scenario.project = repair_utf8(resolve(project).lexically_relative(resolve(folder)).string());
    write_report(files.emplace_back(folder / (stem + ".scenario.yaml")),
                 scenario::write_scenario(scenario));
  };
  for (const Finding& finding : report.findings) {
    if (!finding.witness.empty()) write(finding.id, finding.message, finding.witness);
  }
  std::size_t number = 0;
  for (const analysis::Walkthrough& walkthrough : report.walkthroughs) {
    write(++number == 1 ? "walkthrough" : fmt::format("walkthrough-{}", number),
          "a way out from scene " + walkthrough.scene, walkthrough.steps);
  }
  return files;
}

void print_findings(const Console& out, const std::vector<Finding>& findings,
                    std::size_t most_of_each) {
  std::map<std::pair<Severity, analysis::Rule>, std::size_t> counts;
  for (const Finding& finding : findings) {
    if (++counts[{finding.severity, finding.rule}] > most_of_each) continue;
    const bool is_waived = !finding.reason.empty();
    const Tone tone = is_waived                             ? Tone::faint
                      : finding.severity == Severity::error ? Tone::bad
                                                            : Tone::notice;
    out.line({{fmt::format("{}: ", is_waived ? "waived" : name_of(finding.severity)), tone},
              {finding.source ? formats::describe_place(*finding.source) + ": " : "", Tone::strong},
              {finding.message},
              {fmt::format(" [{}]", finding.id), Tone::faint}});
    if (is_waived) out.line({{"  " + finding.reason, Tone::faint}});
  }
  for (const auto& [kind, count] : counts) {
    if (count <= most_of_each) continue;
    out.line({{fmt::format("and {} more {}; --all shows them", count - most_of_each,
                           name_of(kind.second)),
               Tone::faint}});
  }
}

void print_report(const Invocation& invocation, const Report& report, bool fails) {
  const bool shows_all = invocation.has("--all");
  print_findings(invocation.out, report.findings, shows_all ? SIZE_MAX : kShownOfEachRule);
  if (shows_all) print_findings(invocation.out, report.waived, SIZE_MAX);
  for (const std::string& waiver : report.unused_waivers)
    invocation.out.line(
        {{fmt::format("waiver {} covers no finding; waiver.remove deletes it", quote(waiver)),
          Tone::faint}});
  invocation.out.line(
      {{fmt::format("{}, {}{}", counted(report.errors, "error"),
                    counted(report.warnings, "warning"),
                    report.waived.empty() ? "" : fmt::format(", {} waived", report.waived.size())),
        fails ? Tone::bad : Tone::good}});
}

void annotate_findings(const Invocation& invocation, const Report& report, const fs::path& folder) {
  for (const Severity severity : {Severity::error, Severity::warning}) {
    Problems problems;
    for (const Finding& finding : report.findings) {
      if (finding.severity != severity) continue;
      Problem& problem = problems.emplace_back(Problem{.message = finding.message});
      if (!finding.source) continue;
      problem.file = (folder / finding.source->file).lexically_proximate(resolve(".")).string();
      problem.row = finding.source->row;
    }
    annotate(invocation, name_of(severity), problems);
  }
}

int run_check(Invocation& invocation) {
  const bool warnings_fail = invocation.choice("--fail-on", {"error", "warning"}) == "warning";
  if (invocation.has("--waive") != invocation.has("--reason"))
    throw Error(ErrorCode::usage, "--waive and --reason go together");
  if (invocation.has("--waive")) invocation.make_working_copy();
  const Connection& connection = invocation.connection();
  connection.require_project();
  require_current(invocation, connection);

  std::int64_t revision = 0;
  Report report = report_of(invocation, revision);
  if (invocation.has("--waive")) {
    waive(invocation, report);
    report = report_of(invocation, revision);
  }
  if (const std::optional<std::string> folder = invocation.text("--witness")) {
    const std::vector<fs::path> files = write_witnesses(report, *folder, connection.project);
    for (const fs::path& file : files) invocation.err.line("wrote " + file.string());
    if (files.empty())
      invocation.err.line("wrote no witness: there is no dead end, profit loop or way out to show");
  }
  annotate_findings(invocation, report, connection.folder());
  const bool fails = report.errors > 0 || (warnings_fail && report.warnings > 0);
  invocation.show(protocol::Reply::of_result(encode(report), revision),
                  [&](Value /*reply*/) { print_report(invocation, report, fails); });
  return fails ? 1 : 0;
}

}  // namespace

Verb check_verb() {
  return {
      "check",
      "Find what cannot be reached, dead ends, profit loops and items with no source",
      {one_of({"error", "warning"}, option("--fail-on", "error|warning",
                                           "The least severity that exits 1 (default: error)")),
       option("--witness", "DIR",
              "Write a scenario for each dead end and profit loop, and a walkthrough"),
       flag("--saves", "Also find stored saves that the project would now break"),
       option("--scene", "NAME", "Check only the game that begins in this scene"),
       option("--budget", "N", "Millions of steps that each search may take (default: 200)"),
       flag("--all", "Show every finding, waived ones too"),
       option("--waive", "ID", "Accept this finding from now on, in the project"),
       option("--reason", "TEXT", "Why it is accepted"), github_flag()},
      "satchel check\nsatchel check --project project.json --fail-on warning --witness witnesses\n"
      "satchel check --waive unreachable-1a2b3c4d --reason 'a teaser for the sequel'",
      run_check};
}

}  // namespace satchel::cli
