#include "conformance/shrinker.h"

#include <fmt/format.h>

#include "conformance/test_project.h"

namespace satchel::conformance {
namespace {

constexpr std::size_t kMostTries = 20'000;
// Passes that try pairs of steps wait until there are no more than this.
constexpr std::size_t kFewSteps = 16;
// Larger counts are there to overflow a price. They are lowered, but never added to or given.
constexpr std::int64_t kLargestCount = 1'000'000;

// Simpler steps that may show the same fault with less setting up: a gift in place of a purchase,
// or a new pile in place of a drop.
std::vector<TrialStep> plainer_than(const TrialStep& step) {
  std::vector<TrialStep> plainer;
  const StepParams& params = step.params;
  if (params.state) plainer.emplace_back(step).params.state.reset();
  if (params.count > kLargestCount) return plainer;
  if (step.command == "play.drop") plainer.push_back({"play.spawn", params});
  if (step.command == "play.buy" || step.command == "play.transfer" ||
      step.command == "play.spawn") {
    plainer.push_back({"play.give",
                       {.item = params.item,
                        .count = params.count,
                        .state = params.state,
                        .bag = params.to == sim::kPlayerName ? "" : params.to}});
  }
  return plainer;
}

// Each pass tries changes of one kind, keeps those that still disagree, and says whether any did.
// Every change makes the trial smaller in some way that no other undoes, so the passes end.
class Shrinker {
 public:
  Shrinker(Trial trial, const Retry& retry) : best_(std::move(trial)), retry_(retry) {}

  Trial run(bool may_edit) {
    while (remove_runs() || (may_edit && lower_capacity()) || for_each_pair(&Shrinker::fold) ||
           make_plain() || lower_counts() || for_each_pair(&Shrinker::lower_together)) {
    }
    if (may_edit) trim_project();
    return std::move(best_);
  }

 private:
  template <class Change>
  bool attempt(const Change& change) {
    if (++tries_ > kMostTries) return false;
    Trial candidate = best_;
    change(candidate);
    std::optional<Trial> failing = retry_(candidate);
    if (failing) best_ = std::move(*failing);
    return failing.has_value();
  }

  std::size_t size() const { return best_.steps.size(); }
  static void remove(Trial& trial, std::size_t first, std::size_t count = 1) {
    const auto from = trial.steps.begin() + static_cast<std::ptrdiff_t>(first);
    trial.steps.erase(from, from + static_cast<std::ptrdiff_t>(count));
  }

  bool remove_runs() {
    const std::size_t before = size();
    for (std::size_t length = size() / 2; length > 0; length /= 2) {
      for (std::size_t first = 0; first + length < size();) {
        if (!attempt([&](Trial& trial) { remove(trial, first, length); })) first += length;
      }
    }
    return size() < before;
  }

  // Lowers the capacity by one, and removes one of the steps that filled it.
  bool lower_capacity() {
    const std::size_t before = size();
    for (std::size_t index = 0; index + 1 < size() && best_.project.inventory().capacity > 1;) {
      const bool worked = attempt([&](Trial& trial) {
        Inventory inventory = trial.project.inventory();
        --inventory.capacity;
        trial.project.put(pack(inventory));
        remove(trial, index);
      });
      if (!worked) ++index;
    }
    return size() < before;
  }

  bool for_each_pair(bool (Shrinker::*pass)(std::size_t, std::size_t)) {
    for (std::size_t one = 0; one < size() && size() <= kFewSteps; ++one) {
      for (std::size_t other = 0; other < size(); ++other) {
        if (one != other && (this->*pass)(one, other)) return true;
      }
    }
    return false;
  }

  // Removes one step, and makes up for it in another, by removing that too or changing its count.
  bool fold(std::size_t gone, std::size_t kept) {
    const std::int64_t part = best_.steps[gone].params.count;
    const std::int64_t own = best_.steps[kept].params.count;
    if (gone < kept && attempt([&](Trial& trial) {
          remove(trial, kept);
          remove(trial, gone);
        })) {
      return true;
    }
    if (own == 0 || std::max(own, part) > kLargestCount) return false;
    const std::set<std::int64_t> counts{own + part, own - part, own + 1,
                                        2 * own,    8 * own,    64 * own};
    std::vector<TrialStep> forms = plainer_than(best_.steps[kept]);
    forms.insert(forms.begin(), best_.steps[kept]);
    for (TrialStep& form : forms) {
      for (const std::int64_t count : counts) {
        form.params.count = count;
        const auto change = [&](Trial& trial) {
          trial.steps[kept] = form;
          remove(trial, gone);
        };
        if (count > 0 && count != own && attempt(change)) return true;
      }
    }
    return false;
  }

  bool make_plain() {
    for (std::size_t index = 0; index < size(); ++index) {
      for (const TrialStep& plainer : plainer_than(best_.steps[index])) {
        if (attempt([&](Trial& trial) { trial.steps[index] = plainer; })) return true;
      }
    }
    return false;
  }

  // Lowers the counts of these steps as far as it can, by the same amount each.
  bool lower(std::initializer_list<std::size_t> indices) {
    bool lowered = false;
    for (std::int64_t cut = INT64_MAX; cut > 0;) {
      for (const std::size_t index : indices)
        cut = index < size() ? std::min(cut, best_.steps[index].params.count - 1) : 0;
      const bool worked = cut > 0 && attempt([&](Trial& trial) {
                            for (const std::size_t index : indices)
                              trial.steps[index].params.count -= cut;
                          });
      lowered = lowered || worked;
      cut /= 2;
    }
    return lowered;
  }

  bool lower_counts() {
    bool lowered = false;
    for (std::size_t index = 0; index < size(); ++index) lowered = lower({index}) || lowered;
    return lowered;
  }

  bool lower_together(std::size_t one, std::size_t other) {
    return one < other && lower({one, other});
  }

  void trim_project() {
    std::vector<std::string> items;
    std::vector<SceneObject> objects;
    for (const TrialStep& step : best_.steps) {
      const StepParams& params = step.params;
      for (const std::string& id :
           {params.item, params.with, params.value ? params.value->id : ""}) {
        if (!id.empty()) items.push_back(id);
      }
    }
    best_.project.for_each<SceneObject>([&](const SceneObject& object) {
      const std::string bag = fmt::format("{}{}", sim::kContainerPrefix, *object.id);
      const bool is_used = std::ranges::any_of(best_.steps, [&](const TrialStep& step) {
        const StepParams& params = step.params;
        return params.shop == object.id || params.bag == bag || params.from == bag ||
               params.to == bag;
      });
      if (is_used) objects.push_back(object);
    });
    attempt([&](Trial& trial) { trial.project = excerpt(trial.project, items, objects); });
  }

  Trial best_;
  const Retry& retry_;
  std::size_t tries_ = 0;
};

}  // namespace

Trial shrink(Trial trial, const Retry& retry, bool may_edit) {
  return Shrinker(std::move(trial), retry).run(may_edit);
}

}  // namespace satchel::conformance
