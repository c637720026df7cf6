#include "analysis/search/junk_purchases.h"

#include <algorithm>

namespace satchel::analysis {
namespace {

// The knapsack is solved exactly for this much gold. Any more is spent greedily on the worst
// bargains.
constexpr std::int64_t kWorkedOutExactly = 10'000;

struct JunkPurchase {
  TransitionHandle transition;
  std::int64_t price = 0;
  std::int64_t loss = 0;
  std::int64_t bought = 0;
};

// Solves the unbounded knapsack problem by dynamic programming, for the greatest loss.
void spend_exactly(std::int64_t gold, std::vector<JunkPurchase>& purchases) {
  struct Best {
    std::int64_t loss = 0;
    JunkPurchase* last = nullptr;
  };
  std::vector<Best> best(gold + 1);
  for (std::int64_t amount = 1; amount <= gold; ++amount) {
    for (JunkPurchase& purchase : purchases) {
      if (purchase.price > amount) continue;
      const std::int64_t loss = best[amount - purchase.price].loss + purchase.loss;
      if (loss > best[amount].loss) best[amount] = {loss, &purchase};
    }
  }
  while (JunkPurchase* last = best[gold].last) {
    ++last->bought;
    gold -= last->price;
  }
}

}  // namespace

FiringSequence worst_junk_purchases(const PetriNet& net, const Marking& marking,
                                    std::span<const TransitionHandle> junk, Budget& budget) {
  if (junk.empty()) return {};
  const ResourceHandle gold_place = net.find(Resource::balance(kGold));
  std::vector<JunkPurchase> purchases;
  for (const TransitionHandle transition : junk)
    purchases.push_back(
        {transition, need_of(net[transition], gold_place).spent, *net[transition].loss});
  std::ranges::stable_sort(purchases, std::greater(), [](const JunkPurchase& purchase) {
    return std::pair(static_cast<double>(purchase.loss) / static_cast<double>(purchase.price),
                     purchase.price);
  });

  std::int64_t gold = marking[gold_place];
  for (JunkPurchase& purchase : purchases) {
    if (purchase.loss == 0) continue;
    purchase.bought =
        std::min(gold / purchase.price, lots_for(gold - kWorkedOutExactly, purchase.price));
    gold -= purchase.bought * purchase.price;
  }
  gold = std::min(gold, kWorkedOutExactly);
  constexpr std::size_t kSumsPerStep = 16;
  budget.spend(gold * purchases.size() / kSumsPerStep);
  spend_exactly(gold, purchases);

  FiringSequence sequence;
  for (const JunkPurchase& purchase : purchases) {
    if (purchase.bought > 0) sequence.push_back({purchase.transition, purchase.bought});
  }
  return sequence;
}

}  // namespace satchel::analysis
