#pragma once

#include "model/project/project.h"

namespace satchel {

struct Merged {
  // It may not be valid: one side can remove an item that the other has begun to use.
  Project project;
  // Each field that the two sides set differently. The project has their value for it.
  Problems conflicts;
};

// What the two sides are called in a conflict's message.
struct SideNames {
  std::string_view ours = "the database";
  std::string_view theirs = "the file";
};

// Returns `theirs` with the changes that `ours` has made since `base`. Where both have changed one
// record, each keeps its own fields.
Merged merge(const Project& base, const Project& ours, const Project& theirs, SideNames names = {});

// Returns `base` with every value that `ours` and `theirs` agree on. That is the base for their
// next merge.
Project advance_base(const Project& base, const Project& ours, const Project& theirs);

}  // namespace satchel
