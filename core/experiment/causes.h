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

  // With the further changes that it cannot do without: a new pickup brings its new item.
  Subset completed(const Subset& subset) const;
  Project with(const Subset& completed) const;

  // The fewest changes that show something that all of them show. `suspects` are tried first.
  // Where there are too many to try all smaller subsets, it is one from which none can be left out.
  Subset smallest(const std::function<bool(const Subset&)>& shows, const Subset& suspects) const;

 private:
  Subset needed_by(const Change& change) const;

  Project before_;
  ChangeSet changes_;
};

}  // namespace satchel::experiment
