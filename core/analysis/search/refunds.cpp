#include "analysis/search/refunds.h"

#include <set>
#include <utility>

namespace satchel::analysis {
namespace {

struct Lock;
using LockHandle = Handle<Lock>;

// A door with a key, and one of the ways to open it.
struct Lock {
  Fact open;
  TransitionHandle transition;
  std::vector<Fact> passed;  // The locks that must be opened on the way to it.
};

// Returns, for each fact, the locks that every play must open before that fact is true. These are
// its dominators.
std::vector<Flags<LockHandle>> locks_before(const PetriNet& net, const Marking& start,
                                            const TransitionSet& transitions,
                                            std::span<const Lock> locks, Budget& budget) {
  std::map<Fact, LockHandle> lock_of;
  for (std::size_t index = 0; index < locks.size(); ++index)
    lock_of[locks[index].open] = LockHandle(index);
  std::vector before(net.facts(), Flags<LockHandle>(locks.size()));
  Flags<Fact> known = start.facts;
  propagate(net, transitions, budget, [&](TransitionHandle handle) {
    const Transition& transition = net[handle];
    if (!transition.makes ||
        !std::ranges::all_of(transition.conditions, [&](Fact fact) { return known[fact]; }))
      return false;
    Flags<LockHandle> this_way(locks.size());
    budget.spend(this_way.words().size());
    for (const Fact fact : transition.conditions) this_way |= before[fact.index()];
    if (const auto own = lock_of.find(transition.makes); own != lock_of.end())
      this_way.set(own->second);
    const bool is_new = known.set(transition.makes);
    if (!is_new) this_way &= before[transition.makes.index()];
    const bool has_changed = is_new || before[transition.makes.index()] != this_way;
    before[transition.makes.index()] = std::move(this_way);
    return has_changed;
  });
  return before;
}

class KeyMatcher {
 public:
  KeyMatcher(PetriNet& net, const Marking& start, const TransitionSet& transitions, Budget& budget)
      : net_(net),
        transitions_(transitions),
        budget_(budget),
        given_(start.facts),
        depths_(net.transitions()) {
    propagate(net, transitions, budget,
              [&](TransitionHandle transition) { return make_if_free(transition); });
    for (std::size_t depth = 0; depth < transitions.size(); ++depth)
      depths_[transitions[depth].index()] = depth;
  }

  // Whether opening the lock makes the goal true at no further cost.
  bool leads_to(Fact goal, const Lock& lock) {
    return !sure_with(lock, true, [&](const Transition& transition) {
              return transition.makes == goal;
            }).empty();
  }

  // Claims refunds for a lock. It takes the keys furthest from the start, since the nearer ones may
  // serve more doors.
  void claim_for(const Lock& lock) {
    const Need& key = *std::ranges::max_element(net_[lock.transition].needs, {}, &Need::spent);
    const auto gives_key = [&](const Transition& transition) {
      return transition.gains.size() == 1 && transition.gains.front().resource == key.resource;
    };
    const std::set<TransitionHandle> first = sure_with(lock, false, gives_key);
    const std::set<TransitionHandle> all = sure_with(lock, true, gives_key);
    std::vector<TransitionHandle> supplies(all.begin(), all.end());
    std::ranges::sort(supplies, std::greater(),
                      [&](TransitionHandle supply) { return depths_[supply.index()]; });

    std::int64_t owed = key.spent;
    for (const TransitionHandle supply : supplies) {
      const std::int64_t share =
          std::min(owed, net_[supply].gains.front().count - claimed_[supply]);
      if (share > 0)
        net_.add_refund(lock.open, {supply, {key.resource, share}, first.contains(supply)});
      claimed_[supply] += share;
      owed -= share;
    }
  }

 private:
  using TransitionTest = std::function<bool(const Transition&)>;

  // Fires the transition if it is enabled and costs nothing, and returns whether it did.
  bool make_if_free(TransitionHandle handle) {
    const Transition& transition = net_[handle];
    return transitions_.has(handle) && !transition.repeatable &&
           std::ranges::all_of(transition.needs,
                               [&](const Need& need) { return net_.is_zone(need.resource); }) &&
           std::ranges::all_of(transition.conditions, [&](Fact fact) { return given_[fact]; }) &&
           given_.set(transition.makes);
  }

  // Returns the free transitions that pass the test and can fire once the player is at the door,
  // from whichever side they came.
  std::set<TransitionHandle> sure_with(const Lock& lock, bool is_open,
                                       const TransitionTest& is_of_the_kind) {
    std::optional<std::set<TransitionHandle>> common;
    for (const TransitionHandle producer : net_.producers_of(lock.open)) {
      if (!transitions_.has(producer)) continue;
      std::vector<Fact> news = lock.passed;
      news.insert(news.end(), net_[producer].conditions.begin(), net_[producer].conditions.end());
      if (is_open) news.push_back(lock.open);
      std::set<TransitionHandle> found = free_after(std::move(news), is_of_the_kind);
      if (common)
        std::erase_if(found,
                      [&](TransitionHandle transition) { return !common->contains(transition); });
      common = std::move(found);
    }
    return *common;
  }

  std::set<TransitionHandle> free_after(std::vector<Fact> news,
                                        const TransitionTest& is_of_the_kind) {
    std::erase_if(news, [&](Fact fact) { return !given_.set(fact); });
    std::set<TransitionHandle> found;
    for (std::size_t index = 0; index < news.size(); ++index) {
      budget_.spend(net_.users_of(news[index]).size());
      for (const TransitionHandle transition : net_.users_of(news[index])) {
        if (!make_if_free(transition)) continue;
        news.push_back(net_[transition].makes);
        if (is_of_the_kind(net_[transition])) found.insert(transition);
      }
    }
    for (const Fact fact : news) given_.reset(fact);
    return found;
  }

  PetriNet& net_;
  const TransitionSet& transitions_;
  Budget& budget_;
  // The facts that can be made true from the start without spending anything.
  Flags<Fact> given_;
  std::vector<std::size_t> depths_;
  std::map<TransitionHandle, std::int64_t> claimed_;
};

}  // namespace

void find_refunds(PetriNet& net, const Marking& start, const TransitionSet& certain, Fact won,
                  Budget& budget) {
  const TransitionSet transitions = relaxation_of(net, start, certain, budget).transitions;
  std::vector<Lock> locks;
  Flags<Fact> seen(net.facts());
  for (const TransitionHandle transition : transitions) {
    if (net[transition].kind == Transition::Kind::clear && !net[transition].needs.empty() &&
        seen.set(net[transition].makes))
      locks.push_back({net[transition].makes, transition});
  }
  const auto shares_its_key = [&](const Lock& lock) {
    return std::ranges::any_of(net[lock.transition].needs, [&](const Need& need) {
      return need.spent > 0 &&
             std::ranges::any_of(net.users_of(need.resource), [&](TransitionHandle user) {
               return net[user].makes != lock.open && net[user].kind == Transition::Kind::clear;
             });
    });
  };
  if (std::ranges::none_of(locks, shares_its_key)) return;

  const std::vector<Flags<LockHandle>> before =
      locks_before(net, start, transitions, locks, budget);
  for (std::size_t index = 0; index < locks.size(); ++index) {
    for (std::size_t other = 0; other < index; ++other) {
      if (before[locks[index].open.index()][LockHandle(other)])
        locks[index].passed.push_back(locks[other].open);
    }
  }
  std::erase_if(locks, std::not_fn(shares_its_key));

  // The doors furthest from the start claim keys first. Decisive doors claim last, because a play
  // that ends in a dead end never opens them.
  KeyMatcher matcher(net, start, transitions, budget);
  for (const Lock& lock : locks) {
    if (matcher.leads_to(won, lock)) net.mark_decisive(lock.open);
  }
  std::ranges::reverse(locks);
  std::stable_partition(locks.begin(), locks.end(),
                        [&](const Lock& lock) { return !net.is_decisive(lock.open); });
  for (const Lock& lock : locks) matcher.claim_for(lock);
}

}  // namespace satchel::analysis
