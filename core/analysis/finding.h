#pragma once

#include "base/reflect/free_value.h"
#include "model/project/provenance.h"

// What the merge check finds.
namespace satchel::analysis {

enum class Rule : std::uint8_t {
  unreachable,
  dead_end,
  profit_loop,
  broken_save,
  unobtainable,
  unused_limit,
  undecided,
};

constexpr auto names_of(Rule /*tag*/) {
  return std::to_array<std::string_view>({"unreachable", "dead_end", "profit_loop", "broken_save",
                                          "unobtainable", "unused_limit", "undecided"});
}

enum class Severity : std::uint8_t { error, warning };

constexpr auto names_of(Severity /*tag*/) {
  return std::to_array<std::string_view>({"error", "warning"});
}

// One step of a scenario that has been played through the simulation.
struct WitnessStep {
  std::string command;
  FreeValue params;
  std::optional<FreeValue> events;
  std::optional<ErrorCode> error;
  std::string note;

  static void describe(Fields<WitnessStep>& fields);
};

using Witness = std::vector<WitnessStep>;

struct Finding {
  Rule rule{};
  Severity severity{};
  std::string message;
  std::vector<std::int64_t> objects;
  std::vector<std::string> items;
  std::vector<std::string> recipes;
  // What sets it apart from others about the same things, such as the name of a save.
  std::string topic;
  std::string id;
  std::optional<SourcePlace> source;
  std::string reason;
  Witness witness;

  // Where the message begins with a fact about the first item, the rest of it. Not in replies.
  std::string effect;

  static void describe(Fields<Finding>& fields);
};

struct Walkthrough {
  std::string scene;
  Witness steps;

  static void describe(Fields<Walkthrough>& fields);
};

struct Report {
  std::int64_t errors = 0;
  std::int64_t warnings = 0;
  std::vector<Finding> findings;
  std::vector<Finding> waived;
  std::vector<std::string> unused_waivers;
  std::vector<Walkthrough> walkthroughs;

  // Takes in the findings of another check.
  void add(Report other);

  static void describe(Fields<Report>& fields);
};

// Gathers findings: gives each its id and source, and sets aside those that the project waives.
class Reporter {
 public:
  explicit Reporter(const Project& project);

  // Returns whether it stands.
  bool add(Finding finding);
  void add(Walkthrough walkthrough) { report_.walkthroughs.push_back(std::move(walkthrough)); }
  // Waivers count as unused only if their rule was looked for.
  Report finish(const std::function<bool(std::string_view rule)>& was_checked) &&;

 private:
  const Project& project_;
  std::vector<Waiver> waivers_;
  std::set<std::string> used_;
  Report report_;
};

}  // namespace satchel::analysis
