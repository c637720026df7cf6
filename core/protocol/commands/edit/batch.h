#pragma once

#include "protocol/dispatch/request.h"

namespace satchel::protocol {

// Public, because an import of several kinds of file sends these typed.
struct BatchParams {
  std::vector<Call> commands;

  static void describe(Fields<BatchParams>& fields);
};

}  // namespace satchel::protocol
