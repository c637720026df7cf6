#pragma once

#include "cli/client/connection.h"

namespace satchel::cli {

struct RunningDaemon {
  Daemon daemon;
  bool is_new = false;
};

// Returns the target's daemon. If none is running, it starts one in the background, with the given
// session file.
RunningDaemon ensure_daemon(const ProjectTarget& target,
                            const std::optional<fs::path>& session = {});

}  // namespace satchel::cli
