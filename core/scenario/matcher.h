#pragma once

#include "model/project/project.h"

namespace satchel::scenario {

// A place where a reply is not as a scenario says, or where the scenario's check is itself at
// fault.
struct Discrepancy {
  Value expected;
  std::string path;  // Dotted: player.items.herb
  std::string actual;
  std::string fault;  // A sentence that says why the check could never fail, or never pass.

  // Whether writing `actual` in place of `expected` would settle it.
  bool is_literal = false;
};

// Compares what a scenario expects with a reply, guided by the reply's declared type. Maps match on
// the keys given, lists match whole, fractions match within 1e-6, and {">=": 5} compares.
class Matcher {
 public:
  // The project says which ids exist. `whole` is what messages call the top level of the reply.
  explicit Matcher(const Project& project, std::string_view whole = "the check")
      : project_(project), whole_(whole) {}

  std::vector<Discrepancy> compare(Value expected, Value actual, const Type& type);
  // Finds the mistakes in an expectation by itself, such as an unknown field, without needing a
  // reply.
  std::vector<Discrepancy> inspect(Value expected, const Type& type);

 private:
  // A place in the reply: its declared type, the limits on its values, and its dotted path.
  struct Spot {
    const Outline& outline;
    const Constraints& constraints;
    std::string path;

    Spot below(const Outline& inner, const Constraints& limits, std::string_view key) const;
  };

  void inspect(Value expected, const Spot& spot);
  void inspect_map(Value expected, const Spot& spot);
  void inspect_scalar(Value expected, const Spot& spot);
  void check_name(Value at, std::string_view name, const Spot& spot);

  void compare(Value expected, Value actual, const Spot& spot);
  // Reports a fault, and returns empty text, if no single object has this name.
  std::string id_of_object(std::string_view name, Value at, const Spot& spot);
  std::string bag_by_id(std::string_view bag, Value at, const Spot& spot);
  std::string key_in_reply(Value expected, Value container, const Spot& spot);
  void compare_member(Value expected, Value container, const Spot& spot);

  std::string hint_for(std::string_view key, const Spot& spot) const;
  void fault(Value expected, const Spot& spot, std::string_view why);
  void mismatch(Value expected, Value actual, const Spot& spot);

  const Project& project_;
  std::string_view whole_;
  const Outline* top_ = nullptr;  // The type that is being inspected.
  std::vector<Discrepancy> found_;
};

}  // namespace satchel::scenario
