#include "scenario/outcome.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "base/text/text.h"

namespace satchel::scenario {

std::string event_line(Value event) {
  std::string line = fmt::format("tick {}  {} ", event["tick"].text(), event["type"].text());
  for (const Value member : event) {
    if (member.key() == "tick" || member.key() == "type" || member.key() == "number" ||
        member.is_null())
      continue;
    line += fmt::format(" {}={}", member.key(),
                        member.is_text() ? std::string(member.text()) : to_json(member));
  }
  return line;
}

Failure Failure::of(const Error& error) {
  if (error.problems.empty()) return {.message = error.message};
  const Problem& first = error.problems.front();
  Failure failure{
      first.file, first.line != 0 ? first.line : first.row,
      first.column.empty() ? first.message : fmt::format("{}: {}", first.column, first.message)};
  failure.problems.assign(error.problems.begin() + 1, error.problems.end());
  return failure;
}

std::vector<std::string> Failure::details() const {
  std::vector<std::string> lines;
  for (const Mismatch& mismatch : mismatches) {
    lines.push_back(fmt::format("{} (line {})", mismatch.path, mismatch.line));
    lines.push_back("  expected  " + mismatch.expected);
    lines.push_back("  actual    " + mismatch.actual);
  }
  for (const Problem& problem : problems)
    lines.push_back(fmt::format("{}: {}", problem.place(), problem.message));
  if (!last_events.empty()) lines.emplace_back("last events");
  for (const FreeValue& event : last_events)
    lines.push_back("  " + event_line(parse_json(event.json).root()));
  for (std::string& text : lines) text = printable(text);
  return lines;
}

void Mismatch::describe(Fields<Mismatch>& fields) {
  fields.add("path", &Mismatch::path, "In the reply, dotted");
  fields.add("line", &Mismatch::line, "Of the expectation");
  fields.add("expected", &Mismatch::expected, "As JSON");
  fields.add("actual", &Mismatch::actual, "As JSON");
}

void Failure::describe(Fields<Failure>& fields) {
  fields.add("file", &Failure::file, "The scenario, or a file that it reads");
  fields.add("line", &Failure::line, "From 1");
  fields.add("message", &Failure::message, "What went wrong");
  fields.add("mismatches", &Failure::mismatches, "Expected beside actual");
  fields.add("problems", &Failure::problems, "Further problems");
  fields.add("last_events", &Failure::last_events, "What happened just before");
}

void Outcome::describe(Fields<Outcome>& fields) {
  fields.add("name", &Outcome::name, "The scenario's name");
  fields.add("file", &Outcome::file, "Its file");
  fields.add("status", &Outcome::status, "How it went");
  fields.add("project", &Outcome::project, "The project it names, if it does").omit_default();
  fields.add("reason", &Outcome::reason, "Why it was skipped").omit_default();
  fields.add("failure", &Outcome::failure, "Why it failed").omit_default();
  fields.add("updated", &Outcome::updated, "Expectations that --update rewrote").omit_default();
}

void SuiteResult::describe(Fields<SuiteResult>& fields) {
  fields.add("passed", &SuiteResult::passed, "How many");
  fields.add("failed", &SuiteResult::failed, "How many");
  fields.add("skipped", &SuiteResult::skipped, "How many");
  fields.add("project", &SuiteResult::project,
             "For scenarios that name none; null for an empty one");
  fields.add("scenarios", &SuiteResult::scenarios, "In the order of their paths");
}

}  // namespace satchel::scenario
