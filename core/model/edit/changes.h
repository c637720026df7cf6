#pragma once

#include <string>

#include "model/kinds/record_kind.h"

namespace satchel {

// A name that an edit changed. Saves are outside the history, so a save applies these when it is
// loaded.
struct Rename {
  char domain = 0;
  std::string from;
  std::string to;
};

// These give what takes the edit back.
std::vector<Rename> reversed(std::vector<Rename> renames);
ChangeSet reversed(ChangeSet changes);

// For people: `added 2,223 items; changed object 12 (position, pickup)`.
std::string summarise(const ChangeSet& changes, const Kinds& kinds,
                      const std::vector<Rename>& renames = {});

}  // namespace satchel
