#include "conformance/search.h"

#include <fmt/format.h>

#include <future>

#include "conformance/generator.h"
#include "conformance/shrinker.h"

namespace satchel::conformance {
namespace {

constexpr std::int64_t kSequencesInARound = 50;

Counterexample shrunk(Counterexample found, Adapter& adapter) {
  const Abilities& abilities = adapter.abilities();
  bool broke_down = false;
  const Retry retry = [&](const Trial& trial) -> std::optional<Trial> {
    const auto is_unknown = [&](const TrialStep& step) {
      return step.command.starts_with("play.") && !abilities.has(step.command);
    };
    if (broke_down || std::ranges::any_of(trial.steps, is_unknown)) return std::nullopt;
    try {
      const Rehearsal rehearsal(trial, abilities);
      std::optional<Disagreement> disagreement = adapter.play(rehearsal.trace());
      if (!disagreement) return std::nullopt;
      found.divergences = std::move(disagreement->divergences);
      return rehearsal.up_to(disagreement->turn);
    } catch (const Breakdown&) {
      broke_down = true;  // Each try might now cost a timeout, and there is a fault to report.
    } catch (const Error&) {
      return std::nullopt;  // The starting items do not fit a smaller bag.
    }
    return std::nullopt;
  };
  const std::optional<Trial> again = retry(found.trial);
  found.repeats = again.has_value();
  if (again) found.trial = shrink(*again, retry, abilities.has(kProjectCommand));
  return found;
}

// Satchel's side of each sequence in turn.
class Rehearsals {
 public:
  struct Played {
    std::unique_ptr<Rehearsal> rehearsal;
    Edges edges_so_far;
  };

  Rehearsals(const Benches& benches, const Abilities& abilities, const SearchOptions& options)
      : benches_(benches), abilities_(abilities), options_(options) {}

  Played next() {
    if (count_ % kSequencesInARound == 0) bench_ = benches_.for_round(count_ / kSequencesInARound);
    std::int64_t draws = 0;
    const RandomStream dice(options_.seed, fmt::format("sequence {}", ++count_), draws);
    auto rehearsal = std::make_unique<Rehearsal>(bench_.project, abilities_);
    improvise(*rehearsal, bench_, dice, options_.steps, edges_);
    return {std::move(rehearsal), edges_};
  }

 private:
  const Benches& benches_;
  const Abilities& abilities_;
  const SearchOptions& options_;
  TestProject bench_;
  Edges edges_;
  std::int64_t count_ = 0;
};

class DifferenceSearch {
 public:
  DifferenceSearch(const Project& project, Adapter& adapter, const SearchOptions& options)
      : adapter_(adapter), options_(options), benches_(project, adapter.abilities()) {
    coverage_.all_items = static_cast<std::int64_t>(project.count(kItems));
    coverage_.left_out = benches_.left_out();
  }

  SearchResult run() {
    if (std::optional<Counterexample> found = first_disagreement())
      return {coverage_, shrunk(std::move(*found), adapter_)};
    if (state_changed_) return {coverage_};
    throw Error(ErrorCode::invalid,
                fmt::format("no step changed {}, so this check cannot fail; compare more state, "
                            "such as \"player.items\", or play more sequences",
                            fmt::join(adapter_.abilities().hello().state, " or ")));
  }

 private:
  // Satchel plays the next sequence while the adapter plays this one.
  std::optional<Counterexample> first_disagreement() {
    Rehearsals rehearsals(benches_, adapter_.abilities(), options_);
    const auto begin_next = [&] {
      return std::async(std::launch::async, &Rehearsals::next, &rehearsals);
    };
    for (auto ahead = begin_next(); ahead.valid();) {
      const auto [rehearsal, edges] = ahead.get();
      if (++coverage_.sequences < options_.sequences) ahead = begin_next();
      coverage_.edges = edges;
      count(*rehearsal);
      if (std::optional<Disagreement> found = adapter_.play(rehearsal->trace())) {
        const Trial trial = rehearsal->up_to(found->turn);
        return Counterexample{trial, std::move(found->divergences), std::ssize(trial.steps)};
      }
      if (options_.on_progress) options_.on_progress(coverage_.sequences, options_.sequences);
    }
    return std::nullopt;
  }

  void count(const Rehearsal& rehearsal) {
    for (const TrialStep& step : rehearsal.trial().steps) {
      ++coverage_.steps;
      ++coverage_.commands[std::string(step.command)];
      if (!step.params.item.empty() && items_.insert(step.params.item).second) ++coverage_.items;
    }
    const Trace& trace = rehearsal.trace();
    state_changed_ = state_changed_ || std::ranges::any_of(trace, [&](const Turn& turn) {
                       return turn.state != trace.front().state;
                     });
  }

  Adapter& adapter_;
  const SearchOptions& options_;
  const Benches benches_;
  Coverage coverage_;
  std::set<std::string> items_;
  bool state_changed_ = false;
};

}  // namespace

SearchResult search(const Project& project, Adapter& adapter, const SearchOptions& options) {
  require_a_way_in(adapter.abilities());
  return DifferenceSearch(project, adapter, options).run();
}

}  // namespace satchel::conformance
