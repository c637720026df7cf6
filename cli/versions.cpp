#include "cli/versions.h"

#include <fmt/format.h>

#include "base/number.h"
#include "cli/problems.h"
#include "cli/staleness.h"
#include "importer/git_files.h"
#include "importer/manifest.h"
#include "protocol/commands/project.h"

namespace satchel::cli {
namespace {

enum class IfBroken : std::uint8_t { refuse, take_as_empty };

Project from_database(const Invocation& invocation, const Target& target,
                      std::optional<std::int64_t> revision) {
  const Connection connection = invocation.connect(target);
  connection.require_project();
  Client& client = *connection.client;
  if (!revision) return client.snapshot();
  if (*revision < 0)
    *revision += decode<std::int64_t>(client.ask({{"project.get"}}).root()["revision"]);
  if (*revision < 0) throw Error(ErrorCode::not_found, "the history does not go back that far");
  return client.result_of<Snapshot>({{"project.at", Params::of(RevisionParams{revision})}}).project;
}

// The manifest or export that holds the current project, and then the usual ones beside it, since a
// change may be the one that brings in the manifest.
std::vector<fs::path> files_of_project(const Invocation& invocation) {
  const Target target = invocation.target();
  fs::path project = target.project_or_default();
  std::vector<fs::path> files;
  if (!is_database(project)) {
    files.push_back(project);
  } else {
    const Connection connection = connect(target, {});
    const Checkout checkout(*connection.client, connection.project);
    project = connection.project;
    for (const auto& file : {checkout.manifest(), checkout.project_file()}) {
      if (file) files.push_back(*file);
    }
  }
  if (!is_export(project)) {
    files.push_back(project.parent_path() / kUsualManifest);
    files.push_back(project.parent_path() / kUsualExport);
  }
  return files;
}

Project from_git(const Invocation& invocation, const std::string& revision, IfBroken if_broken) {
  const std::vector<fs::path> files = files_of_project(invocation);
  GitFiles commit(resolve(files.front()).parent_path(), revision);
  try {
    const auto file =
        std::ranges::find_if(files, [&](const fs::path& one) { return commit.has(one); });
    if (file == files.end())
      throw Error(ErrorCode::not_found, "it has no " + files.front().string());
    return read_project_from(*file, commit);
  } catch (const Error& error) {
    const std::string message = fmt::format("{} does not build: {}", revision, error.message);
    if (if_broken == IfBroken::refuse) throw Error(error.code, message);
    print_warning(invocation, message + "; it is compared as an empty project");
    return {};
  }
}

Project read(const Invocation& invocation, const std::string& name, IfBroken if_broken) {
  if (name == "/dev/null") return {};
  // A database is told by what is in it, since git and shells hand over files under names of their
  // own.
  if (is_project_database(name)) return from_database(invocation, Target{name}, {});
  const bool has_a_files_name = !is_database(name) || fs::path(name).extension() == ".db";
  if (has_a_files_name || (fs::exists(name) && !fs::is_directory(name)))
    return read_project_from(name);

  const Target target = invocation.target();
  const std::optional<std::int64_t> number =
      parse_integer(name.substr(name.starts_with('@') ? 1 : 0));
  const bool has_history = is_database(target.project_or_default());
  if (name == "@" || (number && has_history)) return from_database(invocation, target, number);
  if (number && name.starts_with('@'))
    throw Error(ErrorCode::not_found, fmt::format("{} is a revision of a database, and {} has no "
                                                  "history; name a git revision, such as HEAD",
                                                  name, target.project_or_default().string()));
  return from_git(invocation, name, if_broken);
}

}  // namespace

Project current_version(const Invocation& invocation) {
  Target target = invocation.target();
  // A clone with neither a database nor a manifest has only its export.
  if (!target.project && !target.session && !fs::exists(target.project_or_default()) &&
      fs::exists(kUsualExport))
    target.project = kUsualExport;
  const Connection connection = invocation.connect(target);
  connection.require_project();
  require_current(invocation, connection);
  return connection.client->snapshot();
}

Project read_version(const Invocation& invocation, const std::string& name) {
  return read(invocation, name, IfBroken::refuse);
}

Project read_old_version(const Invocation& invocation, const std::string& name) {
  return read(invocation, name, IfBroken::take_as_empty);
}

}  // namespace satchel::cli
