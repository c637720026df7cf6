#include "analysis/solver/scope.h"

#include "base/reflect/packing.h"

namespace satchel::analysis {
namespace {

// Works back from the goals, through what makes each thing that a move in scope is waiting for.
class Tracer {
 public:
  Tracer(const Net& net, const Situation& situation, const MoveSet& possible, Temper temper)
      : net_(net),
        situation_(situation),
        possible_(possible),
        temper_(temper),
        scope_{MoveSet(net), Flags<Fact>(net.facts()), std::vector<std::int64_t>(net.resources())} {
  }

  Scope trace(std::span<const Fact> goals) && {
    for (const Fact goal : goals) want(goal);
    for (std::size_t next = 0; next < scope_.moves.size();) {
      const Move& move = net_[scope_.moves[next++]];
      for (const Fact fact : move.when) want(fact);
      for (const Need& need : move.needs) want(need);
    }
    return std::move(scope_);
  }

 private:
  void admit(MoveHandle move) {
    const bool is_waste = temper_ == Temper::solver && net_[move].loss;
    if (possible_.has(move) && !is_waste) scope_.moves.add(move);
  }

  void want(Fact fact) {
    if (situation_[fact] || !scope_.facts.set(fact)) return;
    for (const MoveHandle maker : net_.makers_of(fact)) admit(maker);
  }

  void want(const Need& need) {
    std::int64_t& wanted = scope_.wanted[need.resource.index()];
    const bool is_new = wanted == 0;
    wanted = std::max(wanted, need.count);
    if (!is_new || situation_[need.resource] == kUnlimited) return;
    for (const MoveHandle maker : net_.makers_of(need.resource)) admit(maker);
    if (temper_ == Temper::solver) return;
    for (const MoveHandle user : net_.users_of(need.resource)) {
      if (net_[user].sensible && need_of(net_[user], need.resource).spent > 0) admit(user);
    }
  }

  const Net& net_;
  const Situation& situation_;
  const MoveSet& possible_;
  Temper temper_;
  Scope scope_;
};

}  // namespace

Prospect prospect_of(const Net& net, const Situation& situation, const MoveSet& among,
                     Budget& budget) {
  Prospect prospect{MoveSet(net), situation};
  cascade(net, among, budget, [&](MoveHandle handle) {
    const Move& move = net[handle];
    if (prospect.moves.has(handle) || situation.is_over(move) || !prospect.best.has_means_for(move))
      return false;
    prospect.moves.add(handle);
    if (move.makes) prospect.best.facts.set(move.makes);
    for (const Gain& gain : move.gains) {
      std::int64_t& held = prospect.best.stock[gain.resource.index()];
      held = move.repeatable ? kUnlimited : capped_sum(held, gain.count);
    }
    return true;
  });
  return prospect;
}

Scope scope_of(const Net& net, const Situation& situation, const MoveSet& among,
               std::span<const Fact> goals, Temper temper, Budget& budget) {
  const MoveSet possible = prospect_of(net, situation, among, budget).moves;
  budget.spend(possible.size() + net.resources() + situation.facts.words().size());
  return Tracer(net, situation, possible, temper).trace(goals);
}

Digest Scope::digest_of(const Situation& situation) const {
  Packer packer;
  for (const std::uint64_t word : moves.flags().words()) packer.count(word);
  for (const std::uint64_t word : facts.words()) packer.count(word);
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    if (wanted[index] > 0) packer.integer(situation.stock[index]);
  }
  return Digest::of(packer.bytes());
}

}  // namespace satchel::analysis
