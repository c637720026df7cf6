#include "scenario/scenario_projects.h"

#include "importer/checkout/manifest.h"
#include "importer/importer.h"

namespace satchel::scenario {
namespace {

// A manifest's project file is only a part of the game, and its copies of rows may be out of date.
fs::path whole_game(const fs::path& project) {
  fs::path manifest = project.parent_path() / protocol::kUsualManifest;
  if (!protocol::is_export(project) || !fs::is_regular_file(manifest)) return project;
  const std::optional<std::string> named = formats::MapFile::read(manifest).project;
  return named && resolve(project.parent_path() / *named) == resolve(project) ? manifest : project;
}

}  // namespace

Project ScenarioProjects::project_for(const Scenario& scenario) {
  const Files files{named_ == Named::read ? scenario.project : std::nullopt, scenario.imports};
  std::unique_lock lock(mutex_);
  std::shared_future<Project>& slot = prepared_[files];
  if (!slot.valid())
    slot = std::async(std::launch::deferred, [this, files] { return prepare(files); });
  const std::shared_future<Project> project = slot;
  lock.unlock();
  return project.get();
}

Project ScenarioProjects::prepare(const Files& files) const {
  const auto& [project, imports] = files;
  if (project && protocol::is_database(*project)) {
    throw Error(
        ErrorCode::invalid,
        "project must name a manifest or an exported .json project; `satchel export` writes one");
  }
  protocol::LocalClient client(store::memory_storage(
      project ? importer::read_project_from(whole_game(*project)) : current_));
  if (!imports.empty()) importer::import_files(client, imports, {});
  return client.snapshot();
}

}  // namespace satchel::scenario
