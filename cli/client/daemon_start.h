#pragma once

#include "cli/client/connection.h"

namespace satchel::cli {

struct RunningDaemon {
  Daemon daemon;
  bool is_new = false;
};

// The target's daemon, which is started in the background, with that session file, if need be.
RunningDaemon ensure_daemon(const ProjectTarget& target,
                            const std::optional<fs::path>& session = {});

}  // namespace satchel::cli
