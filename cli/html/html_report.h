#pragma once

#include <mutex>

#include "base/reflect/free_value.h"
#include "scenario/outcome.h"
#include "scenario/scenario.h"

namespace satchel::cli {

// The single file that `satchel test --html` writes. It has every outcome, and a playback of each
// failure.
class HtmlReport {
 public:
  // Throws if it would replace a file that is not such a report.
  explicit HtmlReport(const fs::path& folder);

  // Plays a scenario, as SuiteOptions::play requires. One that fails is played again to record it.
  std::optional<scenario::Failure> play(const scenario::Scenario& scenario, const Project& project);

  void write(const scenario::SuiteResult& suite) const;

 private:
  fs::path file_;
  std::mutex mutex_;
  Map<FreeValue> playbacks_;  // By the scenario's file.
};

}  // namespace satchel::cli
