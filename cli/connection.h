#pragma once

#include "model/provenance.h"
#include "protocol/client.h"
#include "protocol/session_file.h"
#include "store/project_lock.h"

namespace satchel::cli {

// What --project and --connect said.
struct Target {
  std::optional<fs::path> project;
  std::optional<fs::path> session;

  // By default satchel.db or, where there is only that, satchel.yaml.
  fs::path project_or_default() const;
  // The same, for what must have a database.
  fs::path database() const { return project.value_or(kUsualDatabase); }
};

struct Connection {
  fs::path project;
  bool is_daemon = false;
  std::optional<ProjectLock> lock;  // Released after the client has closed the project.
  std::unique_ptr<Client> client;
  Inputs inputs;  // What a manifest or an export was read from.
  std::vector<std::string> warnings;

  fs::path folder() const { return resolve(project).parent_path(); }
  bool project_exists() const { return FileStamp::of(project).has_value(); }
  // Throws `unavailable` if it does not.
  void require_project() const;
};

struct Daemon {
  fs::path session_path;
  SessionFile session;
};

// The daemon that --connect names, or else the one that owns the project, if any.
std::optional<Daemon> find_daemon(const Target& target);

// Throws `unavailable` if this program cannot talk to it.
void check_protocol(const Daemon& daemon);

// Nothing if it belongs to this release.
std::optional<std::string> remark_on_version(const Daemon& daemon);
// To that daemon or, with none, to the project itself once it is this process's turn.
Connection connect(const Target& target, const std::function<void()>& on_long_wait);

}  // namespace satchel::cli
