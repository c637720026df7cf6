#include "analysis/search/profitable_mix.h"

#include <algorithm>
#include <utility>

// Recipes have several inputs and outputs, so a loop is not a cycle in a graph. It is a linear
// program: from one unit of everything, have as much as possible. If that is unbounded, the
// direction in which it is unbounded is a loop. The simplex method runs on whole numbers, so it is
// exact.
namespace satchel::analysis {
namespace {

__extension__ using WideInt = __int128;

// An overflow is reported as running out of budget, since either way the search has no answer.
WideInt product(WideInt left, WideInt right) {
  WideInt result = 0;
  if (__builtin_mul_overflow(left, right, &result)) throw OutOfBudget();
  return result;
}

WideInt difference(WideInt left, WideInt right) {
  WideInt result = 0;
  if (__builtin_sub_overflow(left, right, &result)) throw OutOfBudget();
  return result;
}

WideInt common_divisor(WideInt left, WideInt right) {
  while (right != 0) {
    const WideInt remainder = left % right;
    left = right;
    right = remainder;
  }
  return left < 0 ? -left : left;
}

struct Term {
  std::size_t variable = 0;
  WideInt factor = 0;
};

// The terms, in the order of their variables, sum to the total.
struct Equation {
  std::vector<Term> terms;
  WideInt total = 0;
  std::size_t basic = 0;  // The variable that is in no other equation. Its factor is positive.

  WideInt operator[](std::size_t variable) const {
    const auto term = std::ranges::lower_bound(terms, variable, {}, &Term::variable);
    return term != terms.end() && term->variable == variable ? term->factor : 0;
  }

  void eliminate(std::size_t variable, const Equation& by) {
    const WideInt divisor = common_divisor(by[variable], (*this)[variable]);
    const WideInt own = by[variable] / divisor;
    const WideInt other = (*this)[variable] / divisor;
    std::vector<Term> merged;
    auto mine = terms.begin();
    auto theirs = by.terms.begin();
    while (mine != terms.end() || theirs != by.terms.end()) {
      const std::size_t next = std::min(mine != terms.end() ? mine->variable : SIZE_MAX,
                                        theirs != by.terms.end() ? theirs->variable : SIZE_MAX);
      WideInt left = 0;
      WideInt right = 0;
      if (mine != terms.end() && mine->variable == next) left = (mine++)->factor;
      if (theirs != by.terms.end() && theirs->variable == next) right = (theirs++)->factor;
      if (const WideInt factor = difference(product(left, own), product(right, other)); factor != 0)
        merged.push_back({next, factor});
    }
    terms = std::move(merged);
    total = difference(product(total, own), product(by.total, other));
    reduce();
  }

  void reduce() {
    WideInt divisor = total;
    for (auto term = terms.begin(); term != terms.end() && divisor != 1; ++term)
      divisor = common_divisor(divisor, term->factor);
    if (divisor <= 1) return;
    for (Term& term : terms) term.factor /= divisor;
    total /= divisor;
  }
};

// The first variables are how often each transition fires. The rest are slack variables: how much
// of each resource is left.
class Simplex {
 public:
  Simplex(const PetriNet& net, std::span<const TransitionHandle> transitions, Budget& budget)
      : transitions_(transitions), budget_(budget) {
    std::map<ResourceHandle, Equation> balances;
    for (std::size_t variable = 0; variable < transitions.size(); ++variable) {
      WideInt shrinks = 0;
      const auto note = [&](ResourceHandle resource, WideInt lost) {
        if (lost != 0) balances[resource].terms.push_back({variable, lost});
        shrinks += lost;
      };
      for (const Need& need : net[transitions[variable]].needs) note(need.resource, need.spent);
      for (const Gain& gain : net[transitions[variable]].gains) note(gain.resource, -gain.count);
      if (shrinks != 0) objective_.terms.push_back({variable, shrinks});
    }
    for (auto& [resource, equation] : balances) {
      equation.basic = transitions.size() + equations_.size();
      equation.terms.push_back({equation.basic, 1});
      equation.total = 1;
      equations_.push_back(std::move(equation));
    }
  }

  // Pivots by Bland's rule, which always takes the lowest variable and so cannot cycle.
  std::optional<FiringSequence> solve() {
    for (;;) {
      const auto entering =
          std::ranges::find_if(objective_.terms, [](const Term& term) { return term.factor < 0; });
      if (entering == objective_.terms.end()) return std::nullopt;
      const std::size_t variable = entering->variable;
      Equation* tightest = tightest_on(variable);
      if (tightest == nullptr) return direction_of(variable);
      pivot(variable, *tightest);
    }
  }

 private:
  Equation* tightest_on(std::size_t variable) {
    budget_.spend(equations_.size());
    Equation* tightest = nullptr;
    for (Equation& equation : equations_) {
      const WideInt factor = equation[variable];
      if (factor <= 0) continue;
      if (tightest == nullptr ||
          std::pair(product(equation.total, (*tightest)[variable]), equation.basic) <
              std::pair(product(tightest->total, factor), tightest->basic))
        tightest = &equation;
    }
    return tightest;
  }

  void pivot(std::size_t variable, Equation& on) {
    on.basic = variable;
    const auto eliminate_from = [&](Equation& equation) {
      if (&equation == &on || equation[variable] == 0) return;
      budget_.spend(equation.terms.size() + on.terms.size());
      equation.eliminate(variable, on);
    };
    std::ranges::for_each(equations_, eliminate_from);
    eliminate_from(objective_);
  }

  FiringSequence direction_of(std::size_t variable) const {
    const auto counts = [&](const Equation& equation) {
      return equation.basic < transitions_.size() && equation[variable] != 0;
    };
    WideInt scale = 1;
    for (const Equation& equation : equations_) {
      const WideInt own = equation[equation.basic];
      if (counts(equation)) scale = product(scale, own / common_divisor(scale, own));
    }
    std::map<std::size_t, WideInt> times;
    if (variable < transitions_.size()) times[variable] = scale;
    for (const Equation& equation : equations_) {
      if (counts(equation))
        times[equation.basic] = product(-equation[variable], scale / equation[equation.basic]);
    }
    WideInt divisor = 0;
    for (const auto& transition : times) divisor = common_divisor(divisor, transition.second);
    FiringSequence sequence;
    for (const auto& [transition, count] : times) {
      if (count / divisor >= kUnlimited) throw OutOfBudget();
      sequence.push_back({transitions_[transition], static_cast<std::int64_t>(count / divisor)});
    }
    return sequence;
  }

  std::span<const TransitionHandle> transitions_;
  Budget& budget_;
  std::vector<Equation> equations_;
  Equation objective_;
};

// Removes the transitions that spend something which none of the others gives, since they can be in
// no loop. In most games, that is nearly all of them.
void drop_the_unsustainable(const PetriNet& net, std::vector<TransitionHandle>& transitions,
                            Budget& budget) {
  for (std::size_t dropped = 1; dropped > 0;) {
    budget.spend(transitions.size());
    std::vector<bool> is_given(net.resources());
    for (const TransitionHandle transition : transitions) {
      for (const Gain& gain : net[transition].gains) is_given[gain.resource.index()] = true;
    }
    dropped = std::erase_if(transitions, [&](TransitionHandle transition) {
      return std::ranges::any_of(net[transition].needs, [&](const Need& need) {
        return need.spent > 0 && !is_given[need.resource.index()];
      });
    });
  }
}

}  // namespace

std::optional<FiringSequence> find_profitable_mix(const PetriNet& net,
                                                  std::vector<TransitionHandle> transitions,
                                                  Budget& budget) {
  drop_the_unsustainable(net, transitions, budget);
  return Simplex(net, transitions, budget).solve();
}

}  // namespace satchel::analysis
