#include "scenario/suite.h"

#include <fmt/format.h>

#include <atomic>
#include <chrono>

#include "base/os/file_source.h"
#include "base/os/parallel.h"
#include "base/text/text.h"
#include "scenario/runner.h"
#include "scenario/scenario_projects.h"
#include "scenario/update.h"

namespace satchel::scenario {
namespace {

bool is_scenario_name(const fs::path& path) {
  const std::string extension = lowercase(path.extension().string());
  return lowercase(path.stem().extension().string()) == ".scenario" &&
         (extension == ".yaml" || extension == ".yml" || extension == ".json");
}

std::vector<fs::path> scenarios_at(const fs::path& path) {
  std::error_code error;
  if (!fs::exists(path, error))
    throw Error(ErrorCode::unavailable,
                fmt::format("cannot read {}: there is no such file or folder", path.string()));
  if (!fs::is_directory(path, error)) return {path};
  std::vector<fs::path> found;
  for (fs::recursive_directory_iterator
           entry(path, fs::directory_options::follow_directory_symlink, error),
       end;
       !error && entry != end; entry.increment(error)) {
    if (is_scenario_name(entry->path())) found.push_back(entry->path());
  }
  if (error)
    throw Error(ErrorCode::unavailable,
                fmt::format("cannot read all of {}: {}", path.string(), error.message()));
  if (found.empty()) {
    throw Error(ErrorCode::invalid,
                fmt::format("{} has no scenario; their names end in .scenario.yaml, .yml or .json",
                            path.string()));
  }
  return found;
}

void play(const Scenario& scenario, const Project& project, const SuiteOptions& options,
          Outcome& outcome) {
  outcome.failure =
      options.play ? options.play(scenario, project) : run_scenario(scenario, project);
  if (!outcome.failure || !options.update) return;
  if (const std::optional<Updated> updated = update_scenario(scenario, project)) {
    replace_file(scenario.sources.front().path, updated->text);
    outcome.updated = updated->expectations;
    outcome.failure.reset();
  }
}

bool is_wanted(const fs::path& file, const Scenario& scenario, const SuiteOptions& options) {
  return lowercase(scenario.name + '\n' + file.string()).find(lowercase(options.filter)) !=
         std::string::npos;
}

// A shard may be empty, but a filter that no shard matches is a mistake.
bool any_shard_wants(const std::vector<fs::path>& files, const SuiteOptions& options) {
  return std::ranges::any_of(files, [&](const fs::path& file) {
    try {
      return is_wanted(file, Scenario::read(file, read_file(file)), options);
    } catch (const Error&) {
      return true;  // Its own shard reports it.
    }
  });
}

// Runs one file. Returns nothing if the filter excludes it.
std::optional<Outcome> run_file(const fs::path& file, ScenarioProjects& projects,
                                const SuiteOptions& options) {
  const auto started = std::chrono::steady_clock::now();
  Outcome outcome{repair_utf8(file.filename().string()), repair_utf8(file.string())};
  try {
    const Scenario scenario = Scenario::read(file, read_file(file));
    if (!scenario.name.empty()) outcome.name = scenario.name;
    if (!is_wanted(file, scenario, options)) return std::nullopt;
    if (scenario.project) outcome.project = repair_utf8(scenario.project->string());
    outcome.reason = scenario.skip;
    if (!scenario.skip) play(scenario, projects.project_for(scenario), options, outcome);
  } catch (const Error& error) {
    // A file that cannot be read might be one that the filter wants, so it always counts.
    outcome.failure = Failure::of(error);
    if (outcome.failure->file.empty()) outcome.failure->file = outcome.file;
  }
  outcome.status = outcome.failure  ? Verdict::failed
                   : outcome.reason ? Verdict::skipped
                                    : Verdict::passed;
  outcome.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  return outcome;
}

}  // namespace

std::vector<fs::path> find_scenarios(const std::vector<fs::path>& paths) {
  std::set<fs::path> files;
  std::set<std::pair<std::uint64_t, std::uint64_t>> seen;  // Two paths may lead to one file.
  for (const fs::path& path : paths) {
    std::vector<fs::path> found = scenarios_at(path);
    std::ranges::sort(found);
    for (const fs::path& file : found) {
      const auto stamp = FileStamp::of(file);
      if (!stamp || seen.emplace(stamp->device, stamp->inode).second)
        files.insert(file.lexically_normal());
    }
  }
  return {files.begin(), files.end()};
}

std::vector<fs::path> scenarios_of_project(const fs::path& project) {
  std::vector<fs::path> found = glob(disk(), project.parent_path(), "**/*.*.*");
  std::erase_if(found, std::not_fn(is_scenario_name));
  if (found.empty())
    throw Error(ErrorCode::invalid,
                fmt::format("there is no scenario in or below the folder of {}; their names end in "
                            ".scenario.yaml, .yml or .json",
                            project.string()));
  return find_scenarios(found);
}

SuiteResult run_suite(const std::vector<fs::path>& files, const Project& project,
                      const SuiteOptions& options) {
  std::vector<fs::path> share;
  for (std::size_t index = options.shard - 1; index < files.size(); index += options.shards)
    share.push_back(files[index]);

  ScenarioProjects projects(project);
  std::vector<std::optional<Outcome>> outcomes(share.size());
  std::atomic<std::size_t> done = 0;
  parallel_for(share.size(), options.jobs, [&](std::size_t index) {
    outcomes[index] = run_file(share[index], projects, options);
    if (options.on_progress) options.on_progress(++done, share.size());
  });

  SuiteResult suite;
  for (std::optional<Outcome>& outcome : outcomes) {
    if (!outcome) continue;
    ++(outcome->status == Verdict::passed   ? suite.passed
       : outcome->status == Verdict::failed ? suite.failed
                                            : suite.skipped);
    suite.scenarios.push_back(std::move(*outcome));
  }
  if (suite.scenarios.empty() && !any_shard_wants(files, options)) {
    throw Error(ErrorCode::invalid,
                fmt::format("no scenario has {} in its name or path", quote(options.filter)));
  }
  return suite;
}

}  // namespace satchel::scenario
