#include "cli/output/problems.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "cli/output/annotations.h"

namespace satchel::cli {

// Annotations go to standard error, because standard output may be JSON. GitHub's runner reads
// both.
void annotate(const Invocation& invocation, std::string_view level, const Problems& problems) {
  if (!invocation.has("--github")) return;
  const Console& console = invocation.wants_json() ? invocation.err : invocation.out;
  Annotator annotator;
  for (const Problem& problem : problems) console.raw_line(annotator.command_for(level, problem));
}

Argument github_flag() {
  return flag("--github", "Also print problems as GitHub Actions annotations");
}

void print_error(const Invocation& invocation, const Error& error) {
  annotate(invocation, "error",
           error.problems.empty() ? Problems{{.message = error.message}} : error.problems);
  if (invocation.wants_json()) return invocation.out.raw_line(protocol::Reply::of(error).json);
  static_cast<void>(std::fflush(stdout));
  for (const Problem& problem : error.problems) {
    const std::string place = problem.place();
    invocation.err.line({{place.empty() ? "" : place + ": ", Tone::strong}, {problem.message}});
  }
  const std::string summary = error.problems.empty()
                                  ? error.message
                                  : counted(error.problems.size(), "problem") +
                                        (invocation.is_editing() ? "; nothing was changed" : "");
  invocation.err.line({{"error: ", Tone::bad},
                       {summary},
                       {fmt::format(" [{}]", name_of(error.code)), Tone::faint}});
}

void print_warning(const Invocation& invocation, const std::string& warning) {
  annotate(invocation, "warning", {{.message = warning}});
  static_cast<void>(std::fflush(stdout));
  invocation.err.line({{"warning: ", Tone::notice}, {warning}});
}

}  // namespace satchel::cli
