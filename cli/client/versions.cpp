#include "cli/client/versions.h"

#include <fmt/format.h>

#include "base/text/number.h"
#include "cli/client/staleness.h"
#include "cli/output/problems.h"
#include "importer/checkout/git_files.h"
#include "importer/checkout/manifest.h"
#include "protocol/commands/edit/project.h"

namespace satchel::cli {
namespace {

// The new side is the one that is being judged, so it must build, and must not be stale.
enum class Side : std::uint8_t { before, after };

Project from_database(const Invocation& invocation, const ProjectTarget& target,
                      std::optional<std::int64_t> revision, Side side) {
  const Connection connection = invocation.connect(target);
  connection.require_project();
  protocol::Client& client = *connection.client;
  if (!revision && side == Side::after) require_current(invocation, connection);
  if (!revision) return client.snapshot();
  if (*revision < 0)
    *revision += decode<std::int64_t>(client.ask({{"project.get"}}).root()["revision"]);
  if (*revision < 0) throw Error(ErrorCode::not_found, "the history does not go back that far");
  return client
      .result_of<protocol::Snapshot>(
          {{"project.at", protocol::Params::of(protocol::RevisionParams{revision})}})
      .project;
}

// The manifest or export that holds the current project, and then the usual ones beside it, since a
// change may be the one that brings in the manifest.
std::vector<fs::path> files_of_project(const Invocation& invocation) {
  const ProjectTarget target = invocation.target();
  fs::path project = target.project_or_default();
  std::vector<fs::path> files;
  if (!protocol::is_database(project)) {
    files.push_back(project);
  } else {
    const Connection connection = connect(target, {});
    const importer::Checkout checkout(*connection.client, connection.project);
    project = connection.project;
    for (const auto& file : {checkout.manifest(), checkout.project_file()}) {
      if (file) files.push_back(*file);
    }
  }
  if (!protocol::is_export(project)) {
    files.push_back(project.parent_path() / protocol::kUsualManifest);
    files.push_back(project.parent_path() / protocol::kUsualExport);
  }
  return files;
}

Project from_git(const Invocation& invocation, const std::string& revision, Side side) {
  const std::vector<fs::path> files = files_of_project(invocation);
  importer::GitFiles commit(resolve(files.front()).parent_path(), revision);
  try {
    const auto file =
        std::ranges::find_if(files, [&](const fs::path& one) { return commit.has(one); });
    if (file == files.end())
      throw Error(ErrorCode::not_found, "it has no " + files.front().string());
    return importer::read_project_from(*file, commit);
  } catch (const Error& error) {
    const std::string message = fmt::format("{} does not build: {}", revision, error.message);
    if (side == Side::after) throw Error(error.code, message);
    print_warning(invocation, message + "; it is compared as an empty project");
    return {};
  }
}

Project read(const Invocation& invocation, const std::string& name, Side side) {
  if (name == "/dev/null") return {};
  // A database is told by what is in it, since git and shells hand over files under names of their
  // own.
  if (store::is_project_database(name))
    return from_database(invocation, ProjectTarget{name}, {}, side);
  const bool has_a_files_name = !protocol::is_database(name) || fs::path(name).extension() == ".db";
  if (has_a_files_name || (fs::exists(name) && !fs::is_directory(name)))
    return importer::read_project_from(name);

  const ProjectTarget target = invocation.target();
  const std::optional<std::int64_t> number =
      parse_integer(name.substr(name.starts_with('@') ? 1 : 0));
  const bool has_history = protocol::is_database(target.project_or_default());
  if (name == "@" || (number && has_history))
    return from_database(invocation, target, number, side);
  if (number && name.starts_with('@'))
    throw Error(ErrorCode::not_found, fmt::format("{} is a revision of a database, and {} has no "
                                                  "history; name a git revision, such as HEAD",
                                                  name, target.project_or_default().string()));
  return from_git(invocation, name, side);
}

}  // namespace

Project current_version(const Invocation& invocation) {
  ProjectTarget target = invocation.target();
  // A clone with neither a database nor a manifest has only its export.
  if (!target.project && !target.session && !fs::exists(target.project_or_default()) &&
      fs::exists(protocol::kUsualExport))
    target.project = protocol::kUsualExport;
  return from_database(invocation, target, {}, Side::after);
}

Project read_version(const Invocation& invocation, const std::string& name) {
  return read(invocation, name, Side::after);
}

Project read_old_version(const Invocation& invocation, const std::string& name) {
  return read(invocation, name, Side::before);
}

}  // namespace satchel::cli
