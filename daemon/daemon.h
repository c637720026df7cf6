#pragma once

#include "base/os/files.h"

namespace satchel {

struct DaemonOptions {
  fs::path project;
  fs::path session;  // The session file. If this is empty, it goes beside the project.
  int port = 0;
  bool detach = false;  // Once ready, let go of the output that `satchel daemon start` is reading.
};

// Serves a project until a signal or a client stops it, or its lock file is deleted.
// Throws if it cannot start: `conflict` means that another daemon has the project.
void run_daemon(DaemonOptions options);

}  // namespace satchel
