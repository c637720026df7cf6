#pragma once

#include "protocol/request.h"

namespace satchel {

// Public, because an import of several kinds of file sends these typed.
struct BatchParams {
  std::vector<Call> commands;

  static void describe(Fields<BatchParams>& fields);
};

}  // namespace satchel
