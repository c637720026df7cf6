#pragma once

#include "protocol/dispatch/client.h"

namespace satchel::experiment {

// Numbers to read from a game's state, each named by a dotted path or a JSON pointer.
class Measures {
 public:
  explicit Measures(std::span<const std::string> paths);

  // Throws for a path that could never have a number: a misspelt key, or an id that is not there.
  void check(protocol::Client& client) const;

  // Returns the values in the order of the paths. True counts as 1, and false, null and absent
  // values as 0. The list is empty if no game is in play.
  std::vector<double> read(protocol::Client& client) const;

 private:
  std::vector<std::string> paths_;
  std::vector<std::vector<std::string>> keys_;
  Document request_;
};

}  // namespace satchel::experiment
