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
      const ReferenceGame reference_game(trial, abilities);
      std::optional<Disagreement> disagreement = adapter.play(reference_game.trace());
      if (!disagreement) return std::nullopt;
      found.divergences = std::move(disagreement->divergences);
      return reference_game.up_to(disagreement->turn);
    } catch (const Breakdown&) {
      // Stop shrinking: each further try might cost a timeout, and there is already a fault to
      // report.
      broke_down = true;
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

// Generates the sequences one after another, and plays each in Satchel.
class ReferenceGames {
 public:
  struct Played {
    std::unique_ptr<ReferenceGame> reference_game;
    Edges edges_so_far;
  };

  ReferenceGames(const TestProjects& test_projects, const Abilities& abilities,
                 const SearchOptions& options)
      : test_projects_(test_projects), abilities_(abilities), options_(options) {}

  Played next() {
    if (count_ % kSequencesInARound == 0)
      test_project_ = test_projects_.for_round(count_ / kSequencesInARound);
    std::int64_t draws = 0;
    const RandomStream dice(options_.seed, fmt::format("sequence {}", ++count_), draws);
    auto reference_game = std::make_unique<ReferenceGame>(test_project_.project, abilities_);
    generate_sequence(*reference_game, test_project_, dice, options_.steps, edges_);
    return {std::move(reference_game), edges_};
  }

 private:
  const TestProjects& test_projects_;
  const Abilities& abilities_;
  const SearchOptions& options_;
  TestProject test_project_;
  Edges edges_;
  std::int64_t count_ = 0;
};

class DifferenceSearch {
 public:
  DifferenceSearch(const Project& project, Adapter& adapter, const SearchOptions& options)
      : adapter_(adapter), options_(options), test_projects_(project, adapter.abilities()) {
    coverage_.all_items = static_cast<std::int64_t>(project.count(kItems));
    coverage_.left_out = test_projects_.left_out();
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
    ReferenceGames reference_games(test_projects_, adapter_.abilities(), options_);
    const auto begin_next = [&] {
      return std::async(std::launch::async, &ReferenceGames::next, &reference_games);
    };
    for (auto ahead = begin_next(); ahead.valid();) {
      const auto [reference_game, edges] = ahead.get();
      if (++coverage_.sequences < options_.sequences) ahead = begin_next();
      coverage_.edges = edges;
      count(*reference_game);
      if (std::optional<Disagreement> found = adapter_.play(reference_game->trace())) {
        const Trial trial = reference_game->up_to(found->turn);
        return Counterexample{trial, std::move(found->divergences), std::ssize(trial.steps)};
      }
      if (options_.on_progress) options_.on_progress(coverage_.sequences, options_.sequences);
    }
    return std::nullopt;
  }

  void count(const ReferenceGame& reference_game) {
    for (const TrialStep& step : reference_game.trial().steps) {
      ++coverage_.steps;
      ++coverage_.commands[std::string(step.command)];
      if (!step.params.item.empty() && items_.insert(step.params.item).second) ++coverage_.items;
    }
    const Trace& trace = reference_game.trace();
    state_changed_ = state_changed_ || std::ranges::any_of(trace, [&](const Turn& turn) {
                       return turn.state != trace.front().state;
                     });
  }

  Adapter& adapter_;
  const SearchOptions& options_;
  const TestProjects test_projects_;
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
