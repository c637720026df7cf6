#pragma once

#include "base/reflect/fields.h"
#include "model/records/domains.h"

namespace satchel {

// A world script, in Lua.
struct Script {
  static constexpr const Domain& kDomain = kScripts;

  std::string id;
  std::string source;

  static void describe(Fields<Script>& fields);
};

}  // namespace satchel
