#include <fmt/format.h>

#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"
#include "cli/client/versions.h"
#include "cli/output/diff_report.h"
#include "scenario/suite.h"

namespace satchel::cli {
namespace {

// Git gives a diff driver the path, and then the file, hash and mode of each side. For a rename it
// adds the new path and a note.
constexpr std::size_t kFromGit = 7;
constexpr std::size_t kFromGitForRename = 9;

ProjectDiff compare(const Invocation& invocation, const std::string& old_name,
                    const std::optional<std::string>& new_name) {
  const experiment::GameplayOptions options{
      scenario::find_scenarios(invocation.paths("--scenarios"))};
  const Project after =
      new_name ? read_version(invocation, *new_name) : current_version(invocation);
  const Project before = read_old_version(invocation, old_name);
  ProjectDiff diff;
  for (const Change& change : Project::diff(before, after))
    diff.records.push_back(experiment::RecordDiff::of(change, before, after));
  if (invocation.has("--scenarios") || invocation.has("--check"))
    diff.gameplay = experiment::compare_gameplay(before, after, options);
  return diff;
}

int run_diff(Invocation& invocation) {
  const std::optional<std::size_t> fail_on =
      invocation.choice("--fail-on", {"change", "regression"});
  if (fail_on == 1 && !invocation.has("--scenarios") && !invocation.has("--check"))
    throw Error(ErrorCode::usage, "--fail-on regression needs --scenarios or --check");
  std::vector<std::string> names = invocation.all("VERSION");
  if (names.size() == kFromGit || names.size() == kFromGitForRename) {
    if (invocation.text("--format").value_or("text") == "text")
      invocation.out.line({{"diff " + names[0], Tone::strong}});
    names = {names[1], names[4]};
  }
  if (names.size() > 2)
    throw Error(ErrorCode::usage,
                "give two versions to compare, or one to compare with the current project");

  const ProjectDiff diff =
      compare(invocation, names[0], names.size() == 2 ? std::optional(names[1]) : std::nullopt);
  if (invocation.wants_json()) {
    invocation.out.raw_line(protocol::Reply::of_result(encode(diff)).json);
  } else if (invocation.text("--format") == "markdown") {
    invocation.out.raw(markdown_of(diff));
  } else {
    print_diff(invocation.out, diff);
  }
  return (fail_on == 0 && !diff.records.empty()) || (fail_on == 1 && diff.gameplay->regressions > 0)
             ? 1
             : 0;
}

}  // namespace

Verb diff_verb() {
  return {"diff",
          "Compare two projects field by field, and what that does to play",
          {positional("VERSION",
                      "OLD, then NEW: a database, a manifest, an export, a git revision, or @N or "
                      "@-N in the history (default NEW: the current project)",
                      Argument::Takes::many),
           repeatable("--scenarios", "PATH",
                      "Also say which of these scenarios and which findings change, and why"),
           flag("--check", "Also say which findings change, and why"),
           option("--fail-on", "change|regression",
                  "Exit 1 on any difference, or on a new error or failing scenario")},
          "satchel diff @-1 --scenarios scenarios\n"
          "satchel diff origin/main --check --fail-on regression\n"
          "git config diff.satchel.command 'satchel diff'",
          run_diff,
          nullptr,
          {"text", "json", "markdown"}};
}

}  // namespace satchel::cli
