#include "daemon/daemon.h"

#include <fmt/format.h>

#include "base/os/system.h"
#include "base/version.h"
#include "daemon/credentials.h"
#include "daemon/http_server.h"
#include "daemon/web/documents.h"
#include "protocol/dispatch/client.h"
#include "protocol/dispatch/session_file.h"
#include "store/project_lock.h"

namespace satchel {
namespace {

constexpr std::chrono::milliseconds kTendingInterval{250};

bool is_session_file(const fs::path& path) {
  try {
    return !protocol::SessionFile::read(path).token.empty();
  } catch (const Error&) {
    return false;
  }
}

// A stale session file is replaced. One that is in use, or is some other file, is not.
void check_replaceable(const fs::path& session) {
  if (const auto stamp = FileStamp::of(session); !stamp || stamp->size == 0) return;
  protocol::SessionFile old;
  try {
    old = protocol::SessionFile::read(session);
  } catch (const Error& error) {
    if (session.filename() == protocol::SessionFile::default_for({})) return;
    throw Error(error.code, error.message + "; delete it, or name another with --session");
  }
  if (store::ProjectLock::announced_session(old.project) == session) {
    throw Error(
        ErrorCode::unavailable,
        fmt::format("the daemon for {} is using {}; name another session file with --session",
                    old.project, session.string()));
  }
}

// Writes the session file and tells clients where it is, for as long as this object lives.
class PublishedSession {
 public:
  PublishedSession(store::ProjectLock& lock, fs::path path, const protocol::SessionFile& session)
      : lock_(lock), path_(std::move(path)) {
    // Daemons for different projects may want the same path, so they take turns.
    const std::optional<store::ProjectLock> turn = store::ProjectLock::acquire(path_);
    check_replaceable(path_);
    session.write(path_);
    written_ = FileStamp::of(path_);
    lock_.announce(path_);
  }
  PublishedSession(const PublishedSession&) = delete;
  PublishedSession& operator=(const PublishedSession&) = delete;
  ~PublishedSession() {
    lock_.withdraw();
    std::error_code ignored;
    if (FileStamp::of(path_) == written_) fs::remove(path_, ignored);
  }

  // Puts the file back if it has been deleted or spoilt, since nothing can reach the daemon without
  // it.
  void maintain(const protocol::SessionFile& session) {
    if ((written_ && FileStamp::of(path_) == written_) || is_session_file(path_)) return;
    try {
      session.write(path_);
      written_ = FileStamp::of(path_);
    } catch (const Error&) {
      written_.reset();  // Clients that have the token carry on, and the next call tries again.
    }
  }

 private:
  store::ProjectLock& lock_;
  fs::path path_;
  std::optional<FileStamp> written_;
};

protocol::Reply route(protocol::Workspace& workspace, Credentials& credentials,
                      std::string_view path, std::string body) {
  if (path == protocol::kCommandRoute) return workspace.execute(std::move(body));
  if (path == kTicketRoute)
    return protocol::Reply::of_result(
        encode(Map<std::string>{{"ticket", credentials.issue_ticket()}}));
  if (path == kEnterRoute)
    return protocol::Reply::of_result(encode(Map<std::string>{{"token", credentials.token()}}));
  if (path == protocol::kStopRoute) send_stop_signal_to_self();
  if (path == protocol::kStopRoute || path == protocol::kStatusRoute)
    return protocol::Reply::of_result("{}");
  return protocol::Reply::of(
      {ErrorCode::not_found, fmt::format("this daemon speaks protocol {}; send commands to {}",
                                         protocol::kProtocolVersion, protocol::kCommandRoute)});
}

}  // namespace

void run_daemon(DaemonOptions options) {
  if (!protocol::is_database(options.project)) {
    throw Error(
        ErrorCode::usage,
        fmt::format(
            "a daemon serves a database, and {} is none; `satchel import` makes one from it",
            options.project.string()));
  }
  options.project = resolve(options.project);
  options.session =
      resolve(options.session.empty() ? protocol::SessionFile::default_for(options.project)
                                      : options.session);
  for (const char* suffix : {"", ".lock", "-wal", "-shm", "-journal"}) {
    if (options.session == options.project.string() + suffix)
      throw Error(ErrorCode::usage, "the session file cannot be one of the project's own files");
  }
  ignore_broken_pipes();

  std::optional<store::ProjectLock> lock = store::ProjectLock::acquire(options.project);
  if (!lock)
    throw Error(ErrorCode::conflict,
                fmt::format("a daemon already serves {}", options.project.string()));
  hold_stop_signals();
  protocol::Workspace workspace(store::file_storage(options.project));
  workspace.keep_warm();

  // These are shared, because the thread of an idle connection may still check a token after the
  // server has stopped.
  const auto credentials = std::make_shared<Credentials>();
  protocol::SessionFile session{.token = credentials->token(),
                                .pid = process_id(),
                                .project = options.project.string(),
                                .protocol = protocol::kProtocolVersion,
                                .version = std::string(version())};
  const HttpServer server(
      options.port,
      [credentials](std::string_view path, std::string_view secret) {
        return path == kEnterRoute ? credentials->redeem(secret) : credentials->is_token(secret);
      },
      [&](std::string_view path, std::string body) {
        return route(workspace, *credentials, path, std::move(body));
      });
  session.url = fmt::format("{}{}", protocol::SessionFile::kUrlPrefix, server.port());
  PublishedSession published(*lock, options.session, session);

  if (options.detach) {
    detach_from_starter();
  } else {
    fmt::print(stderr, "serving {} at {}\nsession file: {}\n", session.project, session.url,
               options.session.string());
  }
  while (!wait_for_stop_signal(kTendingInterval) && lock->is_intact()) {
    workspace.tend();
    published.maintain(session);
  }
  workspace.end_sessions();
}

}  // namespace satchel
