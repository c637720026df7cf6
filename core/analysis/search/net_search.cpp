#include "analysis/search/net_search.h"

#include <tuple>
#include <unordered_map>
#include <utility>

#include "analysis/search/reduction.h"

namespace satchel::analysis {
namespace {

// How many nodes back to look for a marking that covers the new one, or that the new one covers.
constexpr std::size_t kLookBack = 32;

// A marking in which every safe transition has been fired.
struct SearchNode {
  Marking marking;
  Slice slice;
  // The firings that led here from the parent node.
  FiringSequence from_parent;
  Digest digest;
  // The branches not yet tried, with the best last.
  std::vector<FiringSequence> branches;
  bool can_win = false;
};

struct DigestHash {
  std::size_t operator()(const Digest& digest) const { return digest.low; }
};

// The state of one depth-first search.
class SearchStack {
 public:
  SearchStack(const PetriNet& net, std::span<const Fact> goals, SearchMode mode, Budget& budget)
      : net_(net), goals_(goals), mode_(mode), budget_(budget) {}

  SearchNode first(const Marking& start, const TransitionSet& transitions) const {
    return settled(start, slice_of(net_, start, transitions, goals_, mode_, budget_), {});
  }

  bool empty() const { return nodes_.empty(); }
  SearchNode& top() { return nodes_.back(); }

  SearchNode next() {
    FiringSequence from_parent = std::move(top().branches.back());
    top().branches.pop_back();
    Marking marking = marking_after(net_, top().marking, from_parent);
    return settled(std::move(marking), top().slice, std::move(from_parent));
  }

  // Pushes the node, unless it has been visited or the search has only gone round a loop to reach
  // it.
  void push(SearchNode node) {
    if (is_loop(node) || !finished_.try_emplace(node.digest, false).second) return;
    node.branches = Reduction(net_, node.marking, node.slice, mode_, budget_).branches();
    std::ranges::reverse(node.branches);
    nodes_.push_back(std::move(node));
  }

  void pop() {
    finished_[top().digest] = true;
    nodes_.pop_back();
  }

  bool has_finished(const SearchNode& node) const {
    const auto found = finished_.find(node.digest);
    return found != finished_.end() && found->second;
  }

  FiringSequence sequence(const FiringSequence& last = {}) const {
    FiringSequence whole;
    for (const SearchNode& node : nodes_)
      whole.insert(whole.end(), node.from_parent.begin(), node.from_parent.end());
    whole.insert(whole.end(), last.begin(), last.end());
    return whole;
  }

 private:
  // Fires safe transitions and narrows the slice in turn, until neither changes anything.
  SearchNode settled(Marking marking, Slice slice, FiringSequence from_parent) const {
    const auto fire_safe_transitions = [&] {
      return Reduction(net_, marking, slice, mode_, budget_).fire_safe_transitions(from_parent);
    };
    fire_safe_transitions();
    do {
      slice = slice_of(net_, marking, slice.transitions, goals_, mode_, budget_);
    } while (fire_safe_transitions());
    const Digest digest = slice.digest_of(marking);
    return {std::move(marking), std::move(slice), std::move(from_parent), digest};
  }

  // Whether a recent node makes this one pointless. Having less of everything cannot help to reach
  // a goal, and having more of everything cannot help to get stuck.
  bool is_loop(const SearchNode& node) const {
    const auto recent = std::span(nodes_).last(std::min(nodes_.size(), kLookBack));
    return std::ranges::any_of(recent, [&](const SearchNode& earlier) {
      const auto& [less, more] = mode_ == SearchMode::reach_goal
                                     ? std::tie(node.marking, earlier.marking)
                                     : std::tie(earlier.marking, node.marking);
      return less.facts == more.facts &&
             std::ranges::equal(less.tokens, more.tokens, std::less_equal());
    });
  }

  const PetriNet& net_;
  std::span<const Fact> goals_;
  SearchMode mode_;
  Budget& budget_;
  std::vector<SearchNode> nodes_;
  // Every node that has been pushed, and whether it has been popped since.
  std::unordered_map<Digest, bool, DigestHash> finished_;
};

}  // namespace

std::optional<FiringSequence> NetSearch::sequence_to(const Marking& start, Fact goal) const {
  SearchStack stack(net_, {&goal, 1}, SearchMode::reach_goal, budget_);
  SearchNode node = stack.first(start, transitions_);
  while (!node.marking[goal]) {
    stack.push(std::move(node));
    while (!stack.empty() && stack.top().branches.empty()) stack.pop();
    if (stack.empty()) return std::nullopt;
    node = stack.next();
  }
  return stack.sequence(node.from_parent);
}

Flags<Fact> NetSearch::reachable(const Marking& start, std::span<const Fact> goals) const {
  const SearchStack stack(net_, goals, SearchMode::reach_goal, budget_);
  const SearchNode root = stack.first(start, transitions_);
  Flags<Fact> reached = start.facts;
  const auto note = [&](const Marking& marking) {
    reached |= marking.facts;
    budget_.spend(transitions_.size());
    for (const TransitionHandle transition : transitions_) {
      if (net_[transition].makes && marking.enables(net_[transition]))
        reached.set(net_[transition].makes);
    }
  };
  note(root.marking);

  // Facts are tried nearest first, so that one door that cannot be opened rules out all that lies
  // behind it.
  Relaxation relaxation = relaxation_of(net_, root.marking, root.slice.transitions, budget_);
  for (const TransitionHandle transition : TransitionSet(relaxation.transitions)) {
    const Fact fact = net_[transition].makes;
    if (!fact || reached[fact] || !root.slice.facts[fact] || !relaxation.best_case[fact]) continue;
    if (const auto sequence =
            NetSearch(net_, relaxation.transitions, budget_).sequence_to(root.marking, fact)) {
      note(stack.first(marking_after(net_, root.marking, *sequence), relaxation.transitions)
               .marking);
    } else {
      const TransitionSet rest = transitions_where(net_, [&](TransitionHandle other) {
        return relaxation.transitions.has(other) && net_[other].makes != fact;
      });
      relaxation = relaxation_of(net_, root.marking, rest, budget_);
    }
  }
  return reached;
}

// Whatever follows a dead end is a dead end too. So only the leaves of the search, and nodes with
// no child that can win, have to be tested for a way to the goal.
std::optional<FiringSequence> NetSearch::dead_end(const Marking& start, Fact goal,
                                                  const TransitionSet& allowed,
                                                  SearchMode mode) const {
  SearchStack stack(net_, {&goal, 1}, mode, budget_);
  SearchNode root = stack.first(start, transitions_);
  if (root.marking[goal]) return std::nullopt;
  stack.push(std::move(root));
  while (!stack.empty()) {
    if (stack.top().branches.empty()) {
      if (!stack.top().can_win && !sequence_to(stack.top().marking, goal)) return stack.sequence();
      stack.pop();
      if (!stack.empty()) stack.top().can_win = true;
      continue;
    }
    if (!allowed.has(stack.top().branches.back().back().transition)) {
      stack.top().branches.pop_back();
      continue;
    }
    SearchNode node = stack.next();
    if (node.marking[goal] || stack.has_finished(node)) {
      stack.top().can_win = true;
    } else {
      stack.push(std::move(node));
    }
  }
  return std::nullopt;
}

FiringSequence NetSearch::shortened(const Marking& start, FiringSequence to_dead_end,
                                    Fact goal) const {
  const auto is_dead = [&](const FiringSequence& sequence) {
    return !sequence_to(marking_after(net_, start, sequence), goal);
  };
  std::vector<bool> kept;
  for (const Firing& firing : to_dead_end) kept.push_back(net_[firing.transition].spends());
  const auto least = [&] { return trimmed(net_, start, to_dead_end, {}, kept); };

  for (std::size_t index = kept.size(); index-- > 0;) {
    if (!kept[index]) continue;
    kept[index] = false;
    if (is_dead(least())) continue;
    kept[index] = true;
    // No later firing uses junk, so bisect for the fewest purchases that still lead to a dead end.
    if (!net_[to_dead_end[index].transition].loss) continue;
    std::int64_t& times = to_dead_end[index].times;
    std::int64_t too_few = 0;
    std::int64_t enough = times;
    while (too_few + 1 < enough) {
      times = too_few + (enough - too_few) / 2;
      if (is_dead(least())) {
        enough = times;
      } else {
        too_few = times;
      }
    }
    times = enough;
  }
  return least();
}

}  // namespace satchel::analysis
