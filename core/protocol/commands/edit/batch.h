#pragma once

#include "protocol/dispatch/request.h"

namespace satchel::protocol {

// This is in a header because the CLI sends it without going through JSON.
struct BatchParams {
  std::vector<Call> commands;

  static void describe(Fields<BatchParams>& fields);
};

}  // namespace satchel::protocol
