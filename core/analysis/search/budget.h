#pragma once

#include <cstdint>
#include <exception>

namespace satchel::analysis {

struct OutOfBudget : std::exception {};

// A limit on the work that a search may do. It counts steps and not time, so that a check gives the
// same answer on any machine.
class Budget {
 public:
  explicit Budget(std::int64_t steps) : left_(steps) {}

  void spend(std::size_t steps) {
    left_ -= static_cast<std::int64_t>(steps);
    if (left_ < 0) throw OutOfBudget();
  }

 private:
  std::int64_t left_;
};

}  // namespace satchel::analysis
