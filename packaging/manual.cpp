#include "packaging/manual.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cli/arguments/verb.h"

namespace satchel {
namespace {

using cli::Argument;
using Takes = Argument::Takes;

constexpr std::string_view kOpening = R"(.TH SATCHEL 1 "" "Satchel )" SATCHEL_VERSION R"("
.nh
.ad l
.SH NAME
satchel \- import, check and play a game's items, inventory rules and pickups
.SH SYNOPSIS
\fBsatchel\fR [\fIOPTION\fR]... \fIVERB\fR [\fIARGUMENT\fR]...
.SH DESCRIPTION
Satchel holds a game's items, inventory rules and scene pickups, and plays them without an engine.
Each verb works through the daemon that owns the project if there is one, and otherwise by itself.
Results go to standard output, and progress and warnings to standard error.
)";

constexpr std::string_view kClosing = R"(.SH EXIT STATUS
.TP
0
Done.
.TP
1
Refused, or checks failed.
.TP
2
Wrong usage.
.TP
3
The daemon, the project or a file cannot be reached.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.SH SEE ALSO
.BR satcheld (1)
.PP
The full manual and the examples are in share/doc/satchel under the installation prefix, and the
JSON Schemas are in share/satchel/schemas.
)";

// Text that roff prints as it is, so that it can be pasted into a shell.
std::string literal(std::string_view text) {
  static const std::map<char, std::string_view> escapes{{'\\', R"(\e)"},   {'-', R"(\-)"},
                                                        {'\'', R"(\(aq)"}, {'`', R"(\(ga)"},
                                                        {'~', R"(\(ti)"},  {'^', R"(\(ha)"}};
  std::string out;
  for (const char c : text) {
    if (c == '.' && (out.empty() || out.back() == '\n')) out += R"(\&)";
    out += escapes.contains(c) ? escapes.at(c) : std::string_view(&c, 1);
  }
  return out;
}

bool is_option(const Argument& argument) { return argument.name.starts_with('-'); }

std::string usage_of(const Argument& argument) {
  if (is_option(argument)) {
    const std::string value = fmt::format(R"( \fI{}\fR)", literal(argument.value_name));
    return fmt::format(R"(\fB{}\fR{})", literal(argument.name),
                       argument.takes == Takes::nothing ? "" : value);
  }
  const std::string name = fmt::format(R"(\fI{}\fR)", literal(argument.name));
  if (argument.takes == Takes::one_or_none) return "[" + name + "]";
  if (argument.takes == Takes::any) return "[" + name + "]...";
  return argument.takes == Takes::many ? name + "..." : name;
}

void describe_arguments(const std::vector<Argument>& arguments, std::string& page) {
  for (const Argument& argument : arguments)
    page += fmt::format(".TP\n{}\n{}.\n", usage_of(argument), literal(argument.help));
}

void describe_verb(const cli::Verb& verb, std::string& page) {
  page += fmt::format(".SS satchel {}", verb.name);
  if (std::ranges::any_of(verb.arguments, is_option)) page += R"( \fR[\fIOPTION\fR]...)";
  for (const Argument& argument : verb.arguments) {
    if (!is_option(argument)) page += R"( \fR)" + usage_of(argument);
  }
  page += fmt::format("\n{}.\n", literal(verb.summary));
  describe_arguments(verb.arguments, page);
  page += fmt::format(".PP\nExamples:\n.RS\n.EX\n{}\n.EE\n.RE\n", literal(verb.examples));
}

}  // namespace

std::string manual_page() {
  std::string page(kOpening);
  page += ".SH OPTIONS\nThese may stand before or after the verb.\n";
  std::vector<Argument> options = cli::global_options();
  options.push_back(cli::flag("--help", "Describe the program, or the verb"));
  describe_arguments(options, page);
  page += ".PP\n\\fBsatchel \\-\\-version\\fR prints the version.\n.SH VERBS\n";
  for (const cli::Verb& verb : cli::all_verbs()) describe_verb(verb, page);
  page += kClosing;
  return page;
}

}  // namespace satchel
