#include "cli/arguments/verb.h"
#include "cli/html/html_report.h"
#include "cli/output/suites.h"

namespace satchel::cli {
namespace {

int run_test(Invocation& invocation) {
  scenario::SuiteOptions options = suite_options(invocation);
  std::optional<HtmlReport> html;
  if (const std::optional<std::string> folder = invocation.text("--html"))
    options.play = std::bind_front(&HtmlReport::play, &html.emplace(*folder));
  const std::vector<fs::path> files =
      invocation.has("PATH")
          ? scenario::find_scenarios(invocation.paths("PATH"))
          : scenario::scenarios_of_project(invocation.target().project_or_default());
  std::optional<std::string> project_name;
  const Project project = current_project(invocation, files, project_name);

  ProgressBar progress("scenario");
  options.on_progress = [&](std::size_t done, std::size_t total) { progress.update(done, total); };
  scenario::SuiteResult suite = scenario::run_suite(files, project, options);
  progress.clear();
  suite.project = project_name;

  if (html) html->write(suite);
  return report_suite(invocation, suite);
}

}  // namespace

Verb test_verb() {
  return {"test",
          "Play scenarios, each on its own copy of the project",
          {positional("PATH",
                      "Scenario files, or folders of *.scenario.* files (default: all in and below "
                      "the project's folder)",
                      Argument::Takes::any),
           option("--junit", "FILE", "Also write a JUnit XML report"),
           option("--html", "DIR", "Also write DIR/index.html, which plays back each failure"),
           option("--jobs", "N", "Scenarios at a time (default: one for each core)"),
           option("--shard", "I/N", "Run only share I of N, from 1"),
           option("--filter", "TEXT", "Run only those with this in their name or path"),
           flag("--update", "Rewrite literal expectations to what happens now")},
          "satchel test\nsatchel test scenarios --shard 2/4 --junit report.xml",
          run_test};
}

}  // namespace satchel::cli
