#include "cli/output/suites.h"

#include <fmt/format.h>

#include "base/os/parallel.h"
#include "base/text/number.h"
#include "base/text/text.h"
#include "cli/client/staleness.h"

namespace satchel::cli {
namespace {

constexpr std::int64_t kMaxJobs = 256;

void print_projects(const Console& out, const scenario::SuiteResult& suite) {
  std::set<std::string> used;
  for (const scenario::Outcome& outcome : suite.scenarios)
    used.insert(outcome.project.value_or(suite.project.value_or("an empty one")));
  if (!used.empty()) out.line({{fmt::format("project: {}", fmt::join(used, ", ")), Tone::faint}});
}

void print_outcome(const Console& out, const scenario::Outcome& outcome) {
  if (outcome.reason)
    return out.line(
        {{"skip  ", Tone::notice}, {outcome.name}, {" (" + *outcome.reason + ")", Tone::faint}});
  if (!outcome.failure) {
    const std::string updated =
        fmt::format(" (updated {} in {})", counted(outcome.updated, "expectation"), outcome.file);
    return out.line({{"ok    ", Tone::good},
                     {outcome.name},
                     {outcome.updated > 0 ? updated : "", Tone::notice}});
  }
  const scenario::Failure& failure = *outcome.failure;
  out.line({{"FAIL  ", Tone::bad}, {outcome.name, Tone::strong}});
  const Problem place{.file = failure.file, .line = failure.line};
  out.line({{"      " + place.place() + ": ", Tone::strong}, {failure.message}});
  for (const std::string& detail : failure.details()) out.line("        " + detail);
}

void print(const Console& out, const scenario::SuiteResult& suite) {
  print_projects(out, suite);
  for (const scenario::Outcome& outcome : suite.scenarios) print_outcome(out, outcome);
  const std::string skipped = suite.skipped > 0 ? fmt::format(", {} skipped", suite.skipped) : "";
  out.line({{fmt::format("{} passed, {} failed{}", suite.passed, suite.failed, skipped),
             suite.failed > 0 ? Tone::bad : Tone::good}});
}

// The report replaces its file, so that must not be a project or a scenario.
void check_report_path(const fs::path& report) {
  std::error_code not_a_file;
  if (!fs::is_regular_file(report, not_a_file)) return;
  const std::string old = read_file(report);
  if (trim(old).empty() || trim(without_byte_order_mark(old)).starts_with('<')) return;
  throw Error(
      ErrorCode::usage,
      fmt::format("{} exists and is not XML; name another file for --junit", report.string()));
}

bool names_no_project(const fs::path& scenario) {
  try {
    return !scenario::Scenario::read(scenario, read_file(scenario),
                                     scenario::Scenario::Checks::optional)
                .project;
  } catch (const Error&) {
    return false;  // Its run reports what is wrong with it.
  }
}

}  // namespace

Project current_project(const Invocation& invocation, const std::vector<fs::path>& scenarios,
                        std::optional<std::string>& name) {
  const Connection connection = invocation.connect(invocation.target());
  if (!connection.project_exists()) return {};
  name = repair_utf8(connection.project.string());
  try {
    require_current(invocation, connection);
  } catch (const Error&) {
    if (std::ranges::any_of(scenarios, names_no_project)) throw;
  }
  return connection.client->snapshot();
}

scenario::SuiteOptions suite_options(const Invocation& invocation) {
  scenario::SuiteOptions options{.filter = invocation.text("--filter").value_or(""),
                                 .update = invocation.has("--update")};
  options.jobs = std::min(invocation.number("--jobs", 1).value_or(usable_cores()), kMaxJobs);
  const std::string shard = invocation.text("--shard").value_or("1/1");
  const std::vector<std::string_view> parts = split(shard, "/");
  const std::int64_t index = parse_integer(parts.front()).value_or(0);
  const std::int64_t count = parse_integer(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count) {
    throw Error(ErrorCode::usage,
                fmt::format("--shard must be I/N with I from 1 to N, not {}", quote(shard)));
  }
  options.shard = index;
  options.shards = count;
  if (invocation.has("--junit")) check_report_path(invocation.required("--junit"));
  return options;
}

int report_suite(const Invocation& invocation, const scenario::SuiteResult& suite) {
  // There may be no database, as in a fresh clone. That matters only if a scenario names no project
  // of its own.
  if (!suite.project && std::ranges::any_of(suite.scenarios, [](const scenario::Outcome& outcome) {
        return !outcome.project;
      }))
    warn_if_behind(invocation, connect(invocation.target(), {}));
  if (const std::optional<std::string> report = invocation.text("--junit")) {
    write_report(*report, scenario::junit_xml(suite));
  }
  invocation.show(protocol::Reply::of_result(encode(suite)),
                  [&](Value /*reply*/) { print(invocation.out, suite); });
  return suite.failed > 0 ? 1 : 0;
}

}  // namespace satchel::cli
