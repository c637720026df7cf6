#pragma once

#include "model/project/project.h"

namespace satchel::experiment {

// Some of the changes between two projects, as their places in the change set, in order.
using Subset = std::vector<std::size_t>;

// The projects that lie between two others: the first, with only some of the changes.
class Between {
 public:
  Between(const Project& before, const Project& after)
      : before_(before), changes_(Project::diff(before, after)) {}

  const ChangeSet& changes() const { return changes_; }
  std::optional<std::size_t> place_of(std::string_view key) const;

  // Adds the other changes that the subset depends on. For example, a new pickup needs its new
  // item.
  Subset completed(const Subset& subset) const;
  Project with(const Subset& completed) const;

  // Finds the fewest changes for which `shows` is true, given that it is true for all of them.
  // `suspects` are tried first. If there are too many subsets to try, the result is only minimal:
  // no one change can be left out of it.
  Subset smallest(const std::function<bool(const Subset&)>& shows, const Subset& suspects) const;

 private:
  Subset needed_by(const Change& change) const;

  Project before_;
  ChangeSet changes_;
};

}  // namespace satchel::experiment
