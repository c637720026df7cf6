#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "script/sandbox.h"

namespace satchel::script {

// Notices when a hook changes anything but `state`: a top-level local, or a table that a global or
// local holds. A save would lose such a change, and a rollback would keep it.
class Frozen {
 public:
  // Notes every table and function that the loaded scripts can reach.
  void remember(Sandbox& sandbox, const std::vector<std::string>& scripts);
  // Throws, naming the variable, if any of them has changed.
  void verify(Sandbox& sandbox) const;

 private:
  struct Watched {
    std::string variable;              // The nearest one that leads here.
    std::vector<std::uint64_t> marks;  // One for a table; one for each upvalue of a function.
  };

  std::vector<Watched> watched_;  // In step with a list in the registry, which keeps them alive.
};

}  // namespace satchel::script
