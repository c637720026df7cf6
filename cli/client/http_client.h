#pragma once

#include "cli/client/connection.h"

namespace satchel::cli {

std::unique_ptr<protocol::Client> http_client(const Daemon& daemon);

// Posts to one of the daemon's control routes, such as status or stop. Throws `unavailable` if that
// daemon does not answer.
protocol::Reply signal_daemon(const Daemon& daemon, std::string_view route);

}  // namespace satchel::cli
