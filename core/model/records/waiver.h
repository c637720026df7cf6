#pragma once

#include "base/reflect/fields.h"
#include "model/records/domains.h"

namespace satchel {

// Findings of `satchel check` that the team has looked at and accepts.
struct Waiver {
  static constexpr const Domain& kDomain = kWaivers;

  std::string id;
  std::string rule;
  std::string reason;
  std::vector<std::int64_t> objects;
  std::vector<std::string> items;

  static void describe(Fields<Waiver>& fields);
};

}  // namespace satchel
