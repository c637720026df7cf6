#include "cli/client/daemon_start.h"

#include <fmt/format.h>

#include "base/os/system.h"
#include "base/text/text.h"

namespace satchel::cli {

RunningDaemon ensure_daemon(const ProjectTarget& target, const std::optional<fs::path>& session) {
  if (!protocol::is_database(target.database()))
    throw Error(
        ErrorCode::usage,
        "a daemon serves a database; `satchel import` makes one from an export or a manifest");

  std::optional<Daemon> daemon = find_daemon(target);
  std::string complaint = "it was running";
  if (!daemon) {
    // If several start at once, one daemon gets the lock and the others leave.
    std::vector<std::string> arguments{"--detach", "--project",
                                       resolve(target.database()).string()};
    if (session) arguments.insert(arguments.end(), {"--session", resolve(*session).string()});
    complaint = start_detached(own_executable().parent_path() / "satcheld", arguments);
    daemon = find_daemon(target);
  }
  if (!daemon)
    throw Error(ErrorCode::unavailable,
                fmt::format("the daemon did not start: {}",
                            trim(replace_all(complaint, "satcheld: ", ""))));
  check_protocol(*daemon);
  return {*daemon, complaint.empty()};
}

}  // namespace satchel::cli
