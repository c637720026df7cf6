#pragma once

#include "model/project/provenance.h"
#include "protocol/dispatch/client.h"
#include "protocol/dispatch/session_file.h"
#include "store/project_lock.h"

namespace satchel::cli {

// What --project and --connect said.
struct ProjectTarget {
  std::optional<fs::path> project;
  std::optional<fs::path> session;

  // The default is satchel.db, or satchel.yaml if only that exists.
  fs::path project_or_default() const;
  // The project for a verb that needs a database. The default is always satchel.db.
  fs::path database() const { return project.value_or(protocol::kUsualDatabase); }
};

struct Connection {
  fs::path project;
  bool is_daemon = false;
  std::optional<store::ProjectLock> lock;  // Released after the client has closed the project.
  std::unique_ptr<protocol::Client> client;
  Inputs inputs;  // What a manifest or an export was read from.
  std::vector<std::string> warnings;

  fs::path folder() const { return resolve(project).parent_path(); }
  bool project_exists() const { return FileStamp::of(project).has_value(); }
  // Throws `unavailable` if the project does not exist.
  void require_project() const;
};

struct Daemon {
  fs::path session_path;
  protocol::SessionFile session;
};

// The daemon that --connect names, or else the one that owns the project, if any.
std::optional<Daemon> find_daemon(const ProjectTarget& target);

// Throws `unavailable` if this program cannot talk to it.
void check_protocol(const Daemon& daemon);

// Returns a warning if the daemon is from another release of Satchel.
std::optional<std::string> remark_on_version(const Daemon& daemon);
// Connects to the project's daemon. If there is none, it waits for the project's lock and opens the
// project in this process.
Connection connect(const ProjectTarget& target, const std::function<void()>& on_long_wait);

}  // namespace satchel::cli
