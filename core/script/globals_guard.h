#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "script/sandbox.h"

namespace satchel::script {

// Detects a hook that changes anything but `state`, such as a top-level local or a table that a
// global holds. That is forbidden because a save would lose the change, and a rollback would fail
// to undo it.
class GlobalsGuard {
 public:
  // Takes a fingerprint of every table and function that the loaded scripts can reach.
  void remember(Sandbox& sandbox, const std::vector<std::string>& scripts);
  // Throws, naming the variable, if any of them has changed.
  void verify(Sandbox& sandbox) const;

 private:
  struct Watched {
    // The variable nearest to this value, for the error message.
    std::string variable;
    // A table has one fingerprint, and a function has one for each upvalue.
    std::vector<std::uint64_t> fingerprints;
  };

  // A list in the Lua registry holds the values themselves, in the same order, so that they are not
  // collected.
  std::vector<Watched> watched_;
};

}  // namespace satchel::script
