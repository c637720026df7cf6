#pragma once

#include "model/edit/spelling.h"
#include "protocol/dispatch/command.h"

namespace satchel::protocol {

// A command's params, with the names in them spelt as the project spells them. Params that are
// already typed are left for their handler. `holder` must outlive the result.
inline Params respelt(const Project& project, const Command& command, const Params& params,
                      Document& holder) {
  const Value value = params.value();
  return value.size() == 0 ? params : Params(respelt(project, value, command.params(), holder));
}

}  // namespace satchel::protocol
