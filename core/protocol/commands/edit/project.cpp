#include "protocol/commands/edit/project.h"

#include "protocol/dispatch/schemas.h"
#include "protocol/dispatch/snapshot.h"
#include "protocol/sessions/session.h"
#include "script/engine.h"
#include "store/history.h"

namespace satchel::protocol {
namespace {

ProjectSummary get_project(const Project& project, const Nothing& /*params*/) {
  return ProjectSummary::of(project);
}

struct ExportResult {
  FreeValue project;

  static void describe(Fields<ExportResult>& fields) {
    fields.add("project", &ExportResult::project, "As in project.schema.json");
  }
};

ExportResult export_project(const Project& project, const Nothing& /*params*/) {
  std::string text = write_project(project);
  std::erase(text, '\n');
  return {{std::move(text)}};
}

Snapshot export_revision(SessionContext& context, const RevisionParams& params) {
  Snapshot snapshot{context.head().project};
  if (params.revision)
    context.with_history(
        [&](store::History& history) { snapshot.project = history.at(*params.revision); });
  return snapshot;
}

struct ProjectImportParams {
  ProjectFile project;

  static void describe(Fields<ProjectImportParams>& fields) {
    fields.add("project", &ProjectImportParams::project, "An exported project").required();
  }
};

void replace(Draft& draft, const ProjectFile& project) {
  const Path path("project");
  project.replace(draft, path);
  draft.settle();
  draft.project().for_each<Script>(
      [&](const Script& script) { script::check_syntax(script, Path(path, "scripts")); });
}

ProjectImported import_project(Draft& draft, const ProjectImportParams& params) {
  const Project before = draft.project();
  replace(draft, params.project);
  ProjectImported result{.hash = draft.project().hash().hex()};
  for (const Change& change : Project::diff(before, draft.project())) {
    if (change.key().front() != kSettings.tag) result.count(change);
  }
  result.unchanged =
      static_cast<std::int64_t>(draft.project().count_records()) - result.created - result.updated;
  return result;
}

struct InitParams {
  std::optional<ProjectFile> project;

  static void describe(Fields<InitParams>& fields) {
    fields.add("project", &InitParams::project, "An exported project to start from");
  }
};

ProjectSummary init(store::History& history, const InitParams& params) {
  Draft draft(history.head().project);
  replace(draft, params.project.value_or(ProjectFile()));
  draft.set_imported({});  // Whatever the example's records came from, they are this project's own.
  history.create(draft.project());
  return ProjectSummary::of(draft.project());
}

struct ProtocolDescription {
  std::int64_t protocol = kProtocolVersion;
  std::vector<CommandDescription> commands;

  static void describe(Fields<ProtocolDescription>& fields) {
    fields.add("protocol", &ProtocolDescription::protocol, "The protocol version");
    fields.add("commands", &ProtocolDescription::commands, "Every command");
  }
};

ProtocolDescription describe_protocol(const Project& /*project*/, const Nothing& /*params*/) {
  ProtocolDescription description;
  std::ranges::transform(all_commands(), std::back_inserter(description.commands),
                         CommandDescription::of);
  return description;
}

}  // namespace

ProjectSummary ProjectSummary::of(const Project& project) {
  const auto count = [&](const Domain& domain) {
    return static_cast<std::int64_t>(project.count(domain));
  };
  return {project.hash().hex(), count(kItems),   count(kObjects),        count(kLootTables),
          count(kRecipes),      count(kScripts), project.rules().profile};
}

void ProjectSummary::describe(Fields<ProjectSummary>& fields) {
  fields.add("hash", &ProjectSummary::hash, "Of the content alone, whatever its history or order");
  fields.add("items", &ProjectSummary::items, "How many");
  fields.add("objects", &ProjectSummary::objects, "How many");
  fields.add("loot_tables", &ProjectSummary::loot_tables, "How many");
  fields.add("recipes", &ProjectSummary::recipes, "How many");
  fields.add("scripts", &ProjectSummary::scripts, "How many");
  fields.add("profile", &ProjectSummary::profile, "Where the rules started from");
}

void RevisionParams::describe(Fields<RevisionParams>& fields) {
  fields
      .add("revision", &RevisionParams::revision,
           "From 0, before the first edit; the latest if left out")
      .at_least(0);
}

void ProjectImported::describe(Fields<ProjectImported>& fields) {
  Tally::describe(fields);
  fields.add("hash", &ProjectImported::hash, "Of the content afterwards");
}

Commands project_commands() {
  return {
      command<init>("project.init", "Create the database, with no history"),
      command<get_project>("project.get", "Read the project's hash and size"),
      command<export_project>("project.export", "Read the whole project"),
      command<export_revision>("project.at",
                               "Read the whole project and its sources as they were at a revision",
                               R"({"revision": 0})"),
      command<import_project>("project.import", "Replace the whole project, as one undo step",
                              R"({"project": {"satchel": 1, "items": [{"id": "herb"}]}})"),
      command<describe_protocol>("protocol.describe", "List every command with its schemas"),
  };
}

}  // namespace satchel::protocol
