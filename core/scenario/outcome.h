#pragma once

#include "base/reflect/fields.h"
#include "base/reflect/free_value.h"

// What running scenarios found.
namespace satchel::scenario {

struct Mismatch {
  std::string path;
  std::int64_t line = 0;
  std::string expected;
  std::string actual;

  static void describe(Fields<Mismatch>& fields);
};

struct Failure {
  std::string file;
  std::int64_t line = 0;
  std::string message;
  std::vector<Mismatch> mismatches;
  Problems problems;
  std::vector<FreeValue> last_events;

  static Failure of(const Error& error);
  // The lines to show below the message, in a terminal or a CI report.
  std::vector<std::string> details() const;

  static void describe(Fields<Failure>& fields);
};

enum class Verdict : std::uint8_t { passed, failed, skipped };

constexpr auto names_of(Verdict /*tag*/) {
  return std::to_array<std::string_view>({"passed", "failed", "skipped"});
}

struct Outcome {
  std::string name;
  std::string file;
  Verdict status = Verdict::passed;
  std::optional<std::string> project;
  std::optional<std::string> reason;
  std::optional<Failure> failure;
  std::int64_t updated = 0;
  double seconds = 0;  // Only for JUnit: other reports are the same on every run.

  static void describe(Fields<Outcome>& fields);
};

struct SuiteResult {
  std::int64_t passed = 0;
  std::int64_t failed = 0;
  std::int64_t skipped = 0;
  std::optional<std::string> project;
  std::vector<Outcome> scenarios;

  static void describe(Fields<SuiteResult>& fields);
};

// Formats an event on one line, such as "tick 10 goldChanged actor=player total=7".
std::string event_line(Value event);

// Escapes text for an XML element or attribute.
std::string xml_text(std::string_view text);

std::string junit_xml(const SuiteResult& suite);

}  // namespace satchel::scenario
