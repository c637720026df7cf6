#include <set>

#include "base/os/files.h"
#include "scenario/suite.h"
#include "sim/world/event_types.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

// Only `events` counts. A name in `no_events` or in a comment does not show that the event happens.
TEST(Scenarios, EveryTypeOfEventIsExpectedByOne) {
  std::set<std::string, std::less<>> expected;
  for (const fs::path& file : scenario::find_scenarios({SCENARIOS})) {
    const auto read = scenario::Scenario::read(file, read_file(file));
    if (read.skip) continue;
    for (const scenario::ScenarioStep& step : read.steps) {
      for (const Value event : step.events)
        expected.emplace(event.is_text() ? event.text() : event["type"].text());
    }
  }
  for (const sim::EventKind& kind : sim::kEventKinds)
    EXPECT_TRUE(expected.contains(kind.name)) << "no scenario expects " << kind.name;
}

}  // namespace
}  // namespace satchel::testing
