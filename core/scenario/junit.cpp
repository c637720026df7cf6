#include <fmt/format.h>

#include "base/text/text.h"
#include "scenario/outcome.h"

namespace satchel::scenario {
namespace {

std::string test_case(const Outcome& outcome) {
  const std::string class_name = replace_all(outcome.file, ".", "_");  // Jenkins splits it at dots.
  std::string xml = fmt::format(
      R"(    <testcase name="{0}" classname="{3}" file="{1}" time="{2:.6f}")",
      xml_text(outcome.name), xml_text(outcome.file), outcome.seconds, xml_text(class_name));
  if (outcome.status == Verdict::passed) return xml + "/>\n";
  if (const std::optional<Failure>& failure = outcome.failure) {
    xml += fmt::format(">\n      <failure message=\"{0}\">{1}:{2}: {0}\n",
                       xml_text(failure->message), xml_text(failure->file), failure->line);
    for (const std::string& line : failure->details()) xml += xml_text(line) + '\n';
    xml += "</failure>\n";
  } else {
    xml +=
        fmt::format(">\n      <skipped message=\"{}\"/>\n", xml_text(outcome.reason.value_or("")));
  }
  return xml + "    </testcase>\n";
}

}  // namespace

// XML 1.0 has no way to write control characters, U+FFFE or U+FFFF, so those are spelt out.
std::string xml_text(std::string_view text) {
  std::string xml = printable(text);
  for (const auto& [from, to] : {std::pair("&", "&amp;"),
                                 {"<", "&lt;"},
                                 {">", "&gt;"},
                                 {"\"", "&quot;"},
                                 {"\xEF\xBF\xBE", "\\ufffe"},
                                 {"\xEF\xBF\xBF", "\\uffff"}}) {
    xml = replace_all(xml, from, to);
  }
  return xml;
}

std::string junit_xml(const SuiteResult& suite) {
  double seconds = 0;
  std::string cases;
  for (const Outcome& outcome : suite.scenarios) {
    seconds += outcome.seconds;
    cases += test_case(outcome);
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="{0}" failures="{1}" errors="0" time="{3:.3f}">
  <testsuite name="satchel" tests="{0}" failures="{1}" errors="0" skipped="{2}" time="{3:.3f}">
{4}  </testsuite>
</testsuites>
)",
                     suite.scenarios.size(), suite.failed, suite.skipped, seconds, cases);
}

}  // namespace satchel::scenario
