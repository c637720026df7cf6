#include <fmt/format.h>

#include "analysis/replay/player.h"
#include "analysis/rules/blame.h"
#include "analysis/rules/inquiry.h"
#include "analysis/solver/departures.h"
#include "analysis/solver/search.h"
#include "analysis/wording.h"
#include "base/text/text.h"

namespace satchel::analysis {
namespace {

// Past this many, a level needs rethinking more than it needs a longer list.
constexpr std::size_t kMostDeadEnds = 5;
// Once the check has failed, the search for further dead ends gets this share of a budget.
constexpr std::int64_t kShareForMore = 20;

class DeadEnds {
 public:
  DeadEnds(Inquiry& inquiry, const Level& level)
      : inquiry_(inquiry), level_(level), puzzle_(level.puzzle), net_(puzzle_.net) {}

  // Returns whether the content promises a way out.
  bool play_through(Budget& budget) {
    const auto route = Search(net_, puzzle_.certain, budget).route_to(puzzle_.start, puzzle_.won);
    if (!route) return false;
    const Route least = trimmed(net_, puzzle_.start, *route, puzzle_.won);
    try {
      const Walker walker = played(
          least, inquiry_.options.walkthroughs ? Walker::Gait::walking : Walker::Gait::leaping);
      if (inquiry_.options.walkthroughs)
        inquiry_.reporter.add(Walkthrough{level_.scene, walker.witness()});
    } catch (const Error& error) {
      inquiry_.reporter.add(
          {.rule = Rule::undecided,
           .severity = Severity::warning,
           .message = fmt::format("there seems to be a way to {}, but when it is played, {}",
                                  label_of(world(), net_[least.back().move].object), error.message),
           .objects = {world()[net_[least.back().move].object].id},
           .topic = "walkthrough"});
    }
    return true;
  }

  void find_all(Budget& budget) {
    Budget spare(inquiry_.options.budget * (1'000'000 / kShareForMore));
    try {
      for (std::size_t standing = 0; standing < kMostDeadEnds;) {
        Budget& purse = has_failed_ ? spare : budget;
        const std::optional<Route> route = next(purse);
        if (!route) return;
        standing += report(*route, budget) ? 1 : 0;
      }
    } catch (const OutOfBudget&) {
      if (!has_failed_) throw;
    }
  }

 private:
  const World& world() const { return level_.world(); }

  Walker played(const Route& route, Walker::Gait gait) const {
    Walker walker(inquiry_.new_game(level_.scene), inquiry_.atlas, gait);
    Player(walker, inquiry_.atlas, net_).follow(puzzle_.start, route);
    return walker;
  }

  bool is_known_blunder(MoveHandle handle) const {
    const Move& move = net_[handle];
    return known_.contains({move.kind, move.object, move.item});
  }

  std::optional<Route> next(Budget& budget) {
    const MoveSet fresh =
        moves_where(net_, [&](MoveHandle move) { return !is_known_blunder(move); });
    const Search search(net_, puzzle_.certain, budget);
    std::optional<Route> route = search.dead_end(puzzle_.start, puzzle_.won, fresh);
    if (!route)
      route = dead_end_by_leaving(net_, puzzle_.certain, puzzle_.start, puzzle_.won, fresh, budget);
    if (!route) return std::nullopt;
    route = search.shortened(puzzle_.start, std::move(*route), puzzle_.won);
    const Move& last = net_[route->back().move];
    known_.emplace(last.kind, last.object, last.item);
    return route;
  }

  // Says what was done, and names what it was done with.
  Finding finding_of(const Route& route) const {
    Finding finding{Rule::dead_end, Severity::error};
    std::vector<std::string> deeds;
    std::set<std::int64_t> objects;
    std::set<std::string> items;
    std::set<std::string> recipes;
    for (const Step& step : route) {
      const Move& move = net_[step.move];
      if (!move.spends()) continue;
      deeds.push_back(doing(world(), net_, step));
      if (move.object) objects.insert(world()[move.object].id);
      if (!move.item.empty()) (move.kind == Move::Kind::craft ? recipes : items).insert(move.item);
      for (const Need& need : move.needs) {
        if (net_[need.resource].kind == Resource::Kind::item)
          items.insert(net_[need.resource].name);
      }
    }
    constexpr std::ptrdiff_t kLastTold = 3;
    if (const std::ptrdiff_t earlier = std::ssize(deeds) - kLastTold; earlier > 1) {
      deeds.erase(deeds.begin() + 1, deeds.begin() + earlier);
      deeds.front() = counted(earlier, "other step");
    }
    finding.message = "after " + listed(std::move(deeds));
    finding.objects.assign(objects.begin(), objects.end());
    finding.items.assign(items.begin(), items.end());
    finding.recipes.assign(recipes.begin(), recipes.end());
    return finding;
  }

  // The nearest locked door on the way, unless it has nothing to do with what was spent.
  static ObjectHandle door_in_the_way(const World& played, const Puzzle& stuck,
                                      const std::vector<std::string>& spent, Budget& budget) {
    const MoveHandle obstacle = Blame(played, stuck, stuck.hopeful, budget).obstacle_to(stuck.won);
    if (!obstacle || stuck.net[obstacle].kind != Move::Kind::clear) return {};
    const std::optional<Door>& door = parts_of(played, stuck.net[obstacle].object).door;
    const bool is_to_blame =
        door && door->key && (spent.empty() || std::ranges::binary_search(spent, *door->key));
    return is_to_blame ? stuck.net[obstacle].object : ObjectHandle();
  }

  // The verdict is on the real game as the route leaves it, not on the net's idea of that.
  bool report(const Route& route, Budget& budget) {
    Finding finding = finding_of(route);
    std::string unsure;
    try {
      Walker walker = played(route, Walker::Gait::walking);
      const Puzzle stuck(walker.world(), level_.home, inquiry_.ground(), budget);
      const Outlook outlook = Outlook::of(stuck, budget);
      if (outlook.is_sure) return false;
      if (!outlook.doubt.empty()) unsure = ", unless " + outlook.doubt;
      finding.message += ", no exit can be reached";
      walker.say("from here, nothing that the player can do leads to an exit");
      walker.expect_goods();
      const ObjectHandle door = unsure.empty()
                                    ? door_in_the_way(walker.world(), stuck, finding.items, budget)
                                    : ObjectHandle();
      if (door) {
        finding.message += fmt::format(": {} needs {}", label_of(world(), door),
                                       bare(*parts_of(world(), door).door->key));
        walker.fail_to_pass(door);
      }
      if (door != puzzle_.endings.front()) walker.fail_to_pass(puzzle_.endings.front());
      finding.witness = walker.witness();
    } catch (const Error& error) {
      unsure = ", there may be no way to an exit; but when that is played, " + error.message;
    }
    if (!unsure.empty())
      std::tie(finding.rule, finding.severity) = std::pair(Rule::undecided, Severity::warning);
    finding.message += unsure;
    const bool stands = inquiry_.reporter.add(std::move(finding));
    has_failed_ = has_failed_ || (stands && unsure.empty());
    return stands;
  }

  Inquiry& inquiry_;
  const Level& level_;
  const Puzzle& puzzle_;
  const Net& net_;
  std::set<std::tuple<Move::Kind, ObjectHandle, std::string>>
      known_;  // The last move of each found.
  bool has_failed_ = false;
};

}  // namespace

void find_dead_ends(Inquiry& inquiry, const Level& level) {
  inquiry.search("dead ends from scene " + quote(level.scene), [&](Budget& budget) {
    DeadEnds dead_ends(inquiry, level);
    if (dead_ends.play_through(budget)) dead_ends.find_all(budget);
  });
}

}  // namespace satchel::analysis
