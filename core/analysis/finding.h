#pragma once

#include "base/reflect/free_value.h"
#include "model/project/provenance.h"

// The results of a check.
namespace satchel::analysis {

// The kinds of finding. A report lists those of one severity in this order.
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

// Play that demonstrates a finding, and that can be written out as a scenario.
using Witness = std::vector<WitnessStep>;

struct Finding {
  Rule rule{};
  Severity severity{};
  std::string message;
  std::vector<std::int64_t> objects;
  std::vector<std::string> items;
  std::vector<std::string> recipes;
  // Tells apart findings that have the same objects, items and recipes; for example, the name of a
  // save. It is hashed into the id, so changing it breaks users' waivers.
  std::string topic;
  std::string id;
  std::optional<SourcePlace> source;
  // The reason given by the waiver that covers this finding, if there is one.
  std::string reason;
  Witness witness;

  // If the message is "<a fact about the first item>, so <effect>", this is the effect. A diff puts
  // the edit that caused the fact in front of it. It is not sent in replies.
  std::string effect;

  static void describe(Fields<Finding>& fields);
};

// Play that wins the game from the start of one scene.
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

  // Merges in the report of another check, and sorts and counts the findings again.
  void add(Report other);

  static void describe(Fields<Report>& fields);
};

// Gathers findings: gives each its id and source, and sets aside those that the project waives.
class Reporter {
 public:
  explicit Reporter(const Project& project);

  // Returns false if a waiver covers the finding.
  bool add(Finding finding);
  void add(Walkthrough walkthrough) { report_.walkthroughs.push_back(std::move(walkthrough)); }
  // Returns the report. A waiver is listed as unused only if `was_checked` holds for its rule.
  Report finish(const std::function<bool(std::string_view rule)>& was_checked) &&;

 private:
  const Project& project_;
  std::vector<Waiver> waivers_;
  std::set<std::string> used_;
  Report report_;
};

}  // namespace satchel::analysis
