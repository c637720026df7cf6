#include "experiment/causes.h"

#include <numeric>

namespace satchel::experiment {
namespace {

using Test = std::function<bool(const Subset&)>;

// Every smaller subset is tried, as long as there are no more than this many.
constexpr std::size_t kMostTriedInFull = 256;

Subset joined(Subset one, std::span<const std::size_t> other) {
  one.insert(one.end(), other.begin(), other.end());
  std::ranges::sort(one);
  return one;
}

// Finds a minimal subset of the candidates by halving, as in QuickXplain. The candidates together
// with `given` must show the effect.
Subset least_of(std::span<const std::size_t> candidates, const Subset& given, const Test& shows) {
  if (candidates.size() <= 1) return {candidates.begin(), candidates.end()};
  const auto first = candidates.first(candidates.size() / 2);
  const auto second = candidates.subspan(first.size());
  for (const auto half : {first, second}) {
    if (shows(joined(given, half))) return least_of(half, given, shows);
  }
  const Subset of_second = least_of(second, joined(given, first), shows);
  return joined(least_of(first, joined(given, of_second), shows), of_second);
}

// Every subset with one more member than these, or none if that would be too many.
std::vector<Subset> one_longer(const std::vector<Subset>& shorter, std::size_t changes) {
  std::vector<Subset> longer;
  for (const Subset& subset : shorter) {
    for (std::size_t next = subset.empty() ? 0 : subset.back() + 1; next < changes; ++next) {
      if (longer.size() == kMostTriedInFull) return {};
      longer.emplace_back(subset).push_back(next);
    }
  }
  return longer;
}

}  // namespace

std::optional<std::size_t> Between::place_of(std::string_view key) const {
  const auto found = std::ranges::lower_bound(changes_, key, {}, &Change::key);
  if (found == changes_.end() || found->key() != key) return std::nullopt;
  return found - changes_.begin();
}

Subset Between::needed_by(const Change& change) const {
  Subset needed;
  const auto need = [&](std::string_view key) {
    if (const auto place = place_of(key)) needed.push_back(*place);
  };
  if (!change.after) {
    for (const Record& user :
         before_.users_of(before_.kinds().of(change.key()).domain(), id_in(change.key())))
      need(user.key());
    return needed;
  }
  before_.visit_references(
      change.after, [&](const Domain& domain, const Path& /*path*/, std::string& name) {
        if (domain.open || before_.defines(domain, name)) return;
        need(before_.inventory().names_in(domain) != nullptr ? key_of(Inventory())
                                                             : key_for(domain, name));
      });
  return needed;
}

Subset Between::completed(const Subset& subset) const {
  std::set<std::size_t> whole(subset.begin(), subset.end());
  for (Subset open = subset; !open.empty();) {
    const Change& change = changes_[open.back()];
    open.pop_back();
    for (const std::size_t place : needed_by(change)) {
      if (whole.insert(place).second) open.push_back(place);
    }
  }
  return {whole.begin(), whole.end()};
}

Project Between::with(const Subset& completed) const {
  ChangeSet chosen;
  for (const std::size_t place : completed) chosen.push_back(changes_[place]);
  Project project = before_;
  project.apply(chosen);
  return project;
}

Subset Between::smallest(const Test& shows, const Subset& suspects) const {
  const Test shows_completed = [&](const Subset& subset) { return shows(completed(subset)); };
  Subset all(changes_.size());
  std::iota(all.begin(), all.end(), 0);
  const bool are_guilty = !suspects.empty() && shows_completed(suspects);
  Subset best = completed(least_of(are_guilty ? suspects : all, {}, shows_completed));

  for (std::vector<Subset> subsets = one_longer({{}}, all.size());
       !subsets.empty() && subsets.front().size() < best.size();
       subsets = one_longer(subsets, all.size())) {
    for (const Subset& subset : subsets) {
      if (completed(subset) == subset && shows(subset)) return subset;
    }
  }
  return best;
}

}  // namespace satchel::experiment
