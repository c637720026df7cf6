#include "cli/client/connection.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "base/version.h"
#include "cli/client/http_client.h"
#include "importer/checkout/manifest.h"

namespace satchel::cli {
namespace {

Connection through(const Daemon& daemon, const ProjectTarget& target) {
  check_protocol(daemon);
  Connection connection{target.session ? fs::path(daemon.session.project) : target.database(), true,
                        std::nullopt, http_client(daemon)};
  if (const auto remark = remark_on_version(daemon)) connection.warnings.push_back(*remark);
  return connection;
}

Connection to_files(const fs::path& project) {
  importer::Build build;
  if (protocol::is_manifest(project)) {
    build = importer::build_manifest(project);
  } else {
    build = {protocol::read_project_file(project), {{resolve(project).filename().string(), {}}}};
  }
  const std::string reason = fmt::format(
      "{} is {}, and is read-only; `satchel import {}` puts it in a database", project.string(),
      protocol::is_manifest(project) ? "a manifest" : "an export", project.string());
  return {.project = project,
          .client =
              std::make_unique<protocol::LocalClient>(store::memory_storage(build.project), reason),
          .inputs = std::move(build.inputs),
          .warnings = std::move(build.report.warnings)};
}

}  // namespace

fs::path ProjectTarget::project_or_default() const {
  const bool has_only_manifest = !project && !session && fs::exists(protocol::kUsualManifest) &&
                                 !fs::exists(protocol::kUsualDatabase);
  return has_only_manifest ? protocol::kUsualManifest : database();
}

std::optional<std::string> remark_on_version(const Daemon& daemon) {
  const std::string& theirs = daemon.session.version;
  if (theirs == version()) return std::nullopt;
  return fmt::format(
      "the daemon is from {}, and this is version {}; run `satchel daemon stop`, then `satchel "
      "daemon start`",
      theirs.empty() ? "an earlier version of Satchel" : "Satchel version " + printable(theirs),
      version());
}

void Connection::require_project() const {
  if (project_exists()) return;
  throw Error(ErrorCode::unavailable,
              fmt::format("there is no project at {}; name one with --project", project.string()));
}

void check_protocol(const Daemon& daemon) {
  if (daemon.session.protocol != protocol::kProtocolVersion) {
    throw Error(ErrorCode::unavailable,
                fmt::format("the daemon speaks protocol {}, and this satchel speaks {}; run "
                            "`satchel daemon stop`, then "
                            "`satchel daemon start`",
                            daemon.session.protocol, protocol::kProtocolVersion));
  }
}

std::optional<Daemon> find_daemon(const ProjectTarget& target) {
  const fs::path project = resolve(target.database());
  if (target.session) {
    Daemon daemon{*target.session, protocol::SessionFile::read(*target.session)};
    if (!target.project || daemon.session.project == project) return daemon;
    throw Error(ErrorCode::usage,
                fmt::format("{} is for {}, not for {}; give --connect or --project alone",
                            target.session->string(), daemon.session.project, project.string()));
  }
  const std::optional<fs::path> path = store::ProjectLock::announced_session(project);
  if (!path) return std::nullopt;
  try {
    Daemon daemon{*path, protocol::SessionFile::read(*path)};
    if (daemon.session.project == project) return daemon;
    throw Error(ErrorCode::unavailable,
                fmt::format("{} now belongs to another project", path->string()));
  } catch (const Error& error) {
    if (!store::ProjectLock::announced_session(project))
      return std::nullopt;  // It has just stopped.
    throw Error(error.code,
                fmt::format("a daemon owns {}, but {}", project.string(), error.message));
  }
}

Connection connect(const ProjectTarget& target, const std::function<void()>& on_long_wait) {
  const fs::path project = target.project_or_default();
  if (!target.session && !protocol::is_database(project)) return to_files(project);
  while (true) {
    if (const std::optional<Daemon> daemon = find_daemon(target)) return through(*daemon, target);
    if (std::optional<store::ProjectLock> lock =
            store::ProjectLock::acquire(resolve(project), on_long_wait)) {
      return {project, false, std::move(lock),
              std::make_unique<protocol::LocalClient>(store::file_storage(resolve(project)))};
    }
  }
}

}  // namespace satchel::cli
