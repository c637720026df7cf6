// The techniques that keep the search small, each on a Petri net that is built by hand.
#include "analysis/search/reduction.h"

#include "analysis/search/junk_purchases.h"
#include "analysis/search/net_search.h"
#include "analysis/search/profitable_mix.h"
#include "analysis/search/refunds.h"
#include "tests/support.h"

namespace satchel::analysis {
namespace {

using Transitions = std::vector<TransitionHandle>;

class SmallNet : public ::testing::Test {
 protected:
  ResourceHandle item(std::string id) {
    return net.resource({Resource::Kind::item, std::move(id)});
  }
  ResourceHandle gold() { return net.resource(Resource::balance(kGold)); }
  Fact fact_of(TransitionHandle transition) const { return net[transition].makes; }

  TransitionHandle door(ResourceHandle key, std::vector<Fact> behind = {}) {
    return net.add(
        {.kind = Transition::Kind::clear, .conditions = std::move(behind), .needs = {{key, 1, 1}}});
  }
  TransitionHandle pickup(ResourceHandle resource, std::vector<Fact> behind = {}) {
    return net.add(
        {.kind = Transition::Kind::take, .conditions = std::move(behind), .gains = {{resource}}});
  }
  TransitionHandle trade(Gain given, Gain got, std::optional<std::int64_t> loss = {}) {
    return net.add({.needs = {{given.resource, given.count, given.count}},
                    .gains = {got},
                    .repeatable = true,
                    .loss = loss});
  }

  Marking holding(std::initializer_list<Gain> amounts) const {
    Marking marking = net.empty_marking();
    for (const Gain& amount : amounts) marking.tokens[amount.resource.index()] = amount.count;
    return marking;
  }
  TransitionSet all() const {
    return transitions_where(net, [](TransitionHandle /*transition*/) { return true; });
  }

  struct Reduced {
    Transitions fired;
    Transitions branches;
  };

  // What the search does at its first node.
  Reduced reduce(Marking marking, const std::vector<Fact>& goals, SearchMode mode) {
    const Slice slice = slice_of(net, marking, all(), goals, mode, budget);
    Reduction reduction(net, marking, slice, mode, budget);
    FiringSequence fired;
    reduction.fire_safe_transitions(fired);
    Reduced reduced;
    for (const Firing& firing : fired) reduced.fired.push_back(firing.transition);
    for (const FiringSequence& branch : reduction.branches())
      reduced.branches.push_back(branch.front().transition);
    std::ranges::sort(reduced.branches);
    return reduced;
  }

  PetriNet net;
  Budget budget{1'000'000};
};

TEST_F(SmallNet, TheRelaxationNeverUsesAKeyUp) {
  const TransitionHandle outer = door(item("key"));
  const TransitionHandle inner = door(item("key"), {fact_of(outer)});
  const TransitionHandle keyless = door(item("pin"));
  const Marking start = holding({{item("key"), 1}});
  const Relaxation relaxation = relaxation_of(net, start, all(), budget);
  EXPECT_TRUE(relaxation.transitions.has(inner));
  EXPECT_FALSE(relaxation.transitions.has(keyless));
  EXPECT_FALSE(NetSearch(net, all(), budget).sequence_to(start, fact_of(inner)));
}

TEST_F(SmallNet, ASliceHasARivalForTheKeyOnlyWhenLookingForDeadEnds) {
  const TransitionHandle key = pickup(item("key"));
  const TransitionHandle herb = pickup(item("herb"));
  const TransitionHandle closet = door(item("key"));
  const std::vector goals{fact_of(door(item("key")))};
  const auto slice = [&](SearchMode mode) {
    return slice_of(net, net.empty_marking(), all(), goals, mode, budget).transitions;
  };
  EXPECT_TRUE(slice(SearchMode::reach_goal).has(key));
  EXPECT_FALSE(slice(SearchMode::reach_goal).has(closet));
  EXPECT_TRUE(slice(SearchMode::find_dead_end).has(closet));
  EXPECT_FALSE(slice(SearchMode::find_dead_end).has(herb));
}

TEST_F(SmallNet, DoorsAreAChoiceOnlyWhenKeysAreShort) {
  const Transitions doors{door(item("key")), door(item("key"))};
  const std::vector goals{fact_of(doors[0]), fact_of(doors[1])};
  const Reduced ample = reduce(holding({{item("key"), 2}}), goals, SearchMode::find_dead_end);
  EXPECT_EQ(ample.fired, doors);
  EXPECT_TRUE(ample.branches.empty());
  const Reduced scarce = reduce(holding({{item("key"), 1}}), goals, SearchMode::find_dead_end);
  EXPECT_TRUE(scarce.fired.empty());
  EXPECT_EQ(scarce.branches, doors);
}

TEST_F(SmallNet, TheSmallestStubbornSetPutsOffAnIndependentChoice) {
  const Transitions red{door(item("red")), door(item("red")), door(item("red"))};
  const Transitions blue{door(item("blue")), door(item("blue"))};
  const Reduced reduced = reduce(holding({{item("red"), 1}, {item("blue"), 1}}),
                                 {fact_of(red[0]), fact_of(blue[0])}, SearchMode::find_dead_end);
  EXPECT_EQ(reduced.branches, blue);
}

TEST_F(SmallNet, ADoorWithAKeyBehindItIsNoChoiceOnceItIsRefunded) {
  const TransitionHandle closet = door(item("key"));
  const TransitionHandle spare = pickup(item("key"), {fact_of(closet)});
  const Fact won = fact_of(net.add({.conditions = {fact_of(door(item("key")))}}));
  const Marking start = holding({{item("key"), 1}});
  EXPECT_EQ(reduce(start, {won}, SearchMode::find_dead_end).branches.size(), 2);

  find_refunds(net, start, all(), won, budget);
  ASSERT_EQ(net.refunds_of(fact_of(closet)).size(), 1);
  EXPECT_EQ(net.refunds_of(fact_of(closet)).front().from, spare);
  EXPECT_TRUE(reduce(start, {won}, SearchMode::find_dead_end).branches.empty());
}

// Greed would buy one vase and lose 5. Two mugs lose 6.
TEST_F(SmallNet, TheWorstJunkPurchasesAreExact) {
  const Transitions junk{trade({gold(), 6}, {item("vase")}, 5),
                         trade({gold(), 5}, {item("mug")}, 3)};
  const FiringSequence worst = worst_junk_purchases(net, holding({{gold(), 10}}), junk, budget);
  ASSERT_EQ(worst.size(), 1);
  EXPECT_EQ(worst.front().transition, junk[1]);
  EXPECT_EQ(worst.front().times, 2);
}

TEST_F(SmallNet, AMixIsProfitableOnlyIfSomethingGrows) {
  const TransitionHandle buy = trade({gold(), 5}, {item("gem")});
  EXPECT_FALSE(find_profitable_mix(net, {buy, trade({item("gem")}, {gold(), 5})}, budget));
  EXPECT_TRUE(find_profitable_mix(net, {buy, trade({item("gem")}, {gold(), 6})}, budget));
}

TEST_F(SmallNet, TrimmingLeavesOnlyWhatTheGoalNeeds) {
  const TransitionHandle herb = pickup(item("herb"));
  const TransitionHandle key = pickup(item("key"));
  const TransitionHandle vault = door(item("key"));
  const FiringSequence least =
      trimmed(net, net.empty_marking(), {{herb}, {key}, {vault}}, fact_of(vault));
  ASSERT_EQ(least.size(), 2);
  EXPECT_EQ(least.front().transition, key);
}

}  // namespace
}  // namespace satchel::analysis
