#include "scenario/fixtures.h"

#include "importer/importer.h"
#include "importer/manifest.h"

namespace satchel {
namespace {

// A manifest's project file is only a part of the game, and its copies of rows may be out of date.
fs::path whole_game(const fs::path& project) {
  fs::path manifest = project.parent_path() / kUsualManifest;
  if (!is_export(project) || !fs::is_regular_file(manifest)) return project;
  const std::optional<std::string> named = MapFile::read(manifest).project;
  return named && resolve(project.parent_path() / *named) == resolve(project) ? manifest : project;
}

}  // namespace

Project Fixtures::project_for(const Scenario& scenario) {
  const Files files{named_ == Named::read ? scenario.project : std::nullopt, scenario.imports};
  std::unique_lock lock(mutex_);
  std::shared_future<Project>& slot = prepared_[files];
  if (!slot.valid())
    slot = std::async(std::launch::deferred, [this, files] { return prepare(files); });
  const std::shared_future<Project> project = slot;
  lock.unlock();
  return project.get();
}

Project Fixtures::prepare(const Files& files) const {
  const auto& [project, imports] = files;
  if (project && is_database(*project)) {
    throw Error(
        ErrorCode::invalid,
        "project must name a manifest or an exported .json project; `satchel export` writes one");
  }
  LocalClient client(memory_storage(project ? read_project_from(whole_game(*project)) : current_));
  if (!imports.empty()) import_files(client, imports, {});
  return client.snapshot();
}

}  // namespace satchel
