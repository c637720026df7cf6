#include <fmt/format.h>

#include <thread>
#include <utility>

#include "base/text/text.h"
#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"
#include "cli/client/daemon_start.h"
#include "cli/client/http_client.h"
#include "cli/output/problems.h"

namespace satchel::cli {
namespace {

struct DaemonStatus {
  bool running = false;
  std::string url;
  std::int64_t pid = 0;
  std::string project;
  std::string session;
  std::int64_t protocol = 0;
  std::string version;

  static void describe(Fields<DaemonStatus>& fields) {
    fields.add("running", &DaemonStatus::running, "Whether a daemon serves the project");
    fields.add("url", &DaemonStatus::url, "Where it listens").omit_default();
    fields.add("pid", &DaemonStatus::pid, "Its process").omit_default();
    fields.add("project", &DaemonStatus::project, "Its project").omit_default();
    fields.add("session", &DaemonStatus::session, "Its session file").omit_default();
    fields.add("protocol", &DaemonStatus::protocol, "The version it speaks").omit_default();
    fields.add("version", &DaemonStatus::version, "Of its Satchel").omit_default();
  }
};

int show_running(Invocation& invocation, const Daemon& daemon, std::string_view headline) {
  signal_daemon(daemon, protocol::kStatusRoute);
  const protocol::SessionFile& session = daemon.session;
  const DaemonStatus status{true,
                            session.url,
                            session.pid,
                            session.project,
                            repair_utf8(daemon.session_path.string()),
                            session.protocol,
                            session.version};
  if (const auto remark = remark_on_version(daemon)) print_warning(invocation, *remark);
  invocation.show(protocol::Reply::of_result(encode(status)), [&](Value /*reply*/) {
    invocation.out.line({{std::string(headline), Tone::good},
                         {fmt::format(" at {} (pid {})", status.url, status.pid)}});
    invocation.out.table({{{"project", Tone::faint}, {status.project}},
                          {{"session", Tone::faint}, {status.session}}},
                         2);
  });
  return 0;
}

int start(Invocation& invocation) {
  ProjectTarget target = invocation.target();
  std::optional<fs::path> session = invocation.text("--session");
  if (target.session) session = session.value_or(*std::exchange(target.session, std::nullopt));
  invocation.make_working_copy();
  const auto [daemon, is_new] = ensure_daemon(target, session);
  if (session && resolve(*session) != daemon.session_path) {
    print_warning(invocation,
                  fmt::format("the running daemon uses {}; stop it first to change that",
                              daemon.session_path.string()));
  }
  return show_running(invocation, daemon, is_new ? "started" : "already running");
}

// The daemon is gone once the project's lock is free, or is held by a newer daemon.
void wait_until_gone(const Daemon& daemon) {
  while (!store::ProjectLock::acquire(daemon.session.project)) {
    const std::optional<Daemon> owner = find_daemon({daemon.session.project});
    if (owner && owner->session.token != daemon.session.token) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

int stop(Invocation& invocation) {
  const std::optional<Daemon> daemon = find_daemon(invocation.target());
  if (daemon) {
    signal_daemon(*daemon, protocol::kStopRoute);
    wait_until_gone(*daemon);
  }
  invocation.show(protocol::Reply::of_result(encode(DaemonStatus())), [&](Value /*reply*/) {
    invocation.out.line(daemon ? Line{{"stopped", Tone::good}} : Line{{"no daemon was running"}});
  });
  return 0;
}

int status(Invocation& invocation) {
  if (const std::optional<Daemon> daemon = find_daemon(invocation.target()))
    return show_running(invocation, *daemon, "running");
  throw Error(ErrorCode::unavailable,
              fmt::format("no daemon is running for {}; `satchel daemon start` starts one",
                          invocation.target().database().string()));
}

int run_daemon(Invocation& invocation) {
  const std::string_view action = *invocation.choice("ACTION", {"start", "stop", "status"});
  if (action == "start") return start(invocation);
  if (invocation.has("--session")) invocation.set("--connect", invocation.all("--session"));
  return action == "stop" ? stop(invocation) : status(invocation);
}

}  // namespace

Verb daemon_verb() {
  return {"daemon",
          "Start, stop or look at the project's daemon",
          {one_of({"start", "stop", "status"}, positional("ACTION", "")),
           option("--session", "FILE", "Its session file (default .satchel-session.json)")},
          "satchel daemon start\nsatchel daemon start --session .feather-session.json\nsatchel "
          "daemon stop",
          run_daemon};
}

}  // namespace satchel::cli
