#include "protocol/commands/edit/files.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "model/edit/merge.h"
#include "protocol/dispatch/command.h"
#include "protocol/dispatch/project_path.h"
#include "script/engine.h"
#include "store/history.h"

namespace satchel::protocol {
namespace {

KnownFiles list_files(store::History& history, const Nothing& /*params*/) {
  const Project& project = history.head().project;
  KnownFiles known{.hash = project.hash().hex(), .base = store::base_of(history)};
  known.has_edits = known.hash != known.base.hash;
  project.for_each<PastImport>([&](const PastImport& past) { known.imports.push_back(past); });
  std::ranges::sort(known.imports, {}, &PastImport::order);
  for (const Source& source : sources_of(project)) {
    const std::string file(source.file());
    std::string import(source.import());
    // Format 1 and direct callers of import.apply say only which file it was.
    if (import.empty() && !source.digest().empty()) {
      import = file;
      if (!known.sources.contains(import))
        known.imports.insert(
            known.imports.begin(),
            {.id = import, .files = {file}, .inputs = {{file, {std::string(source.digest())}}}});
    }
    std::vector<std::string>& files = known.sources[import];
    if (files.empty() || files.back() != file) files.push_back(file);
  }
  return known;
}

// A database that imported its tables one by one, and now follows a manifest, has a base that lacks
// them. What each of them gave is known all the same.
Project base_for(const store::History& history, const std::string& file) {
  Project base = store::base_content(history);
  if (!is_manifest(file) || is_manifest(store::base_of(history).file)) return base;
  const Project& project = history.head().project;
  for (const Source& source : sources_of(project)) {
    for (std::size_t index = 0; index < source.size(); ++index) {
      const std::string_view key = source[index].key;
      const std::optional<Change> edit = hand_edit_of(project, key);
      if (const Record given = edit ? edit->before : project.record_at(key)) base.put(given);
    }
  }
  return base;
}

// Each side was valid, but one may have removed what the other has begun to use.
void check_merged(const Project& merged) {
  const Document text = parse_json(write_project(merged));
  try {
    read_project(text.root());
  } catch (Error& error) {
    for (Problem& problem : error.problems) {
      const std::vector<std::string> keys = split_pointer(std::exchange(problem.path, {}));
      Value record = text.root()[keys.at(0)];
      if (record.is_list()) {
        Value::Iterator element = record.begin();
        for (auto left = std::stoull(keys.at(1)); left > 0; --left) ++element;
        record = *element;
      }
      problem.message =
          fmt::format("after the merge, in {}{}: {}", keys.at(0),
                      record["id"].exists() ? " " + record["id"].brief() : "", problem.message);
    }
    throw Error(ErrorCode::conflict, std::move(error.problems));
  }
}

Project content_after(const Project& base, const Project& ours, const TakeParams& params) {
  const Project& theirs = params.content.project;
  if (ours.hash() == base.hash() || ours.hash() == theirs.hash()) return theirs;
  if (!params.merge) {
    if (params.force) return theirs;
    throw Error(ErrorCode::conflict,
                "the database has edits that were never exported, and this would replace them; add "
                "--merge to keep both, or --force to discard them");
  }
  // A copy need not come from the base, so nothing that it lacks counts as removed.
  Merged merged = merge(params.file ? base : Project(), ours, theirs);
  if (!merged.conflicts.empty() && !params.force) {
    merged.conflicts.back().message +=
        "; make the two agree, or let the file win with --merge --force";
    throw Error(ErrorCode::conflict, std::move(merged.conflicts));
  }
  if (merged.project.hash() != ours.hash()) check_merged(merged.project);
  return merged.project;
}

ImportResult report(const Project& base, const Project& before, const Project& after,
                    const TakeParams& params) {
  ImportResult result;
  for (const Change& change : Project::diff(before, after)) {
    const Project& with_sources = change.after ? after : before;
    if (params.explain) result.changes.push_back(note_of(change, with_sources));
    const Change edit{base.record_at(change.key()), change.before};
    if (params.force && edit.before.bytes() != edit.after.bytes()) {
      RecordNote note = note_of(change, with_sources);
      note.fields = overwritten_fields(edit, change, after.kinds());
      if (!note.fields.empty()) result.overwritten.push_back(std::move(note));
    }
    if (change.key().front() == kScripts.tag && change.after)
      script::check_syntax(unpack<Script>(change.after), Path());
    if (change.key().front() != kSettings.tag) result.count(change);
  }
  result.unchanged =
      static_cast<std::int64_t>(after.count_records()) - result.created - result.updated;
  return result;
}

struct TakeResult : ImportResult {
  std::optional<Snapshot> preview;

  static void describe(Fields<TakeResult>& fields) {
    ImportResult::describe(fields);
    fields.add("preview", &TakeResult::preview, "With `preview`: the project afterwards")
        .omit_default();
  }
};

TakeResult take(store::History& history, const TakeParams& params) {
  if (params.if_base && *params.if_base != store::base_of(history).hash)
    throw Error(ErrorCode::conflict,
                "the project was exported or imported while its files were being read; try again");
  const Project before = history.head().project;
  const Project base = base_for(history, params.file.value_or(""));
  Project after = content_after(base, before, params);
  // A manifest names every source. A project file leaves standing those that were imported apart.
  if (!is_manifest(params.file.value_or(""))) {
    Project with_sources = before;
    forget_imported_records(with_sources);
    with_sources.replace_content(after);
    if (!sources_of(before).empty()) remember_originals(with_sources, Project::diff(before, after));
    after = with_sources;
  }
  history.record(after, "files.take");
  if (params.file) store::move_base(history, {*params.file, params.inputs}, params.content.project);
  return {report(base, before, after, params),
          params.preview ? std::optional(Snapshot{after}) : std::nullopt};
}

Nothing mark(store::History& history, const MarkParams& params) {
  if (!params.file) throw error_at(ErrorCode::invalid, "/file", "is required");
  Project content = history.at(params.revision);
  if (params.built)
    content = advance_base(base_for(history, *params.file), content, params.built->project);
  store::move_base(history, {*params.file, params.inputs}, content);
  return {};
}

}  // namespace

void KnownFiles::describe(Fields<KnownFiles>& fields) {
  fields.add("hash", &KnownFiles::hash, "Of the project now");
  fields.add("has_edits", &KnownFiles::has_edits, "Whether it has changed since its base");
  fields.add("base", &KnownFiles::base, "What it last took from its files, or wrote to them");
  fields.add("imports", &KnownFiles::imports, "The imports that its records came from, in order");
  fields.add("sources", &KnownFiles::sources,
             "The files that records came from, by the id of their import");
}

void TakeParams::describe(Fields<TakeParams>& fields) {
  fields.add("content", &TakeParams::content, "What the files hold").required();
  FilesParams::describe(fields);
  fields.add("merge", &TakeParams::merge, "Keep the edits that were made since the base");
  fields.add("force", &TakeParams::force, "Overwrite edits, and list them, instead of refusing");
  fields.add("explain", &TakeParams::explain, "List every change, field by field");
  fields.add("preview", &TakeParams::preview,
             "Also give the project as it is afterwards, as for a dry run");
  fields.add("if_base", &TakeParams::if_base, "Refuse unless the base has this hash");
}

void MarkParams::describe(Fields<MarkParams>& fields) {
  FilesParams::describe(fields);
  fields.add("revision", &MarkParams::revision, "The revision that was written")
      .required()
      .at_least(0);
  fields.add("built", &MarkParams::built,
             "What the manifest gives now; where that differs from the revision, the base stays as "
             "it was");
}

Commands file_commands() {
  return {
      command<list_files>("files.list",
                          "Read the project's base, and the files that it was read from"),
      command<take>(
          "files.take", "Take in the content of the team's files, as one undo step",
          R"({"file": "project.json", "content": {"project": {"satchel": 1}}, "merge": true})"),
      command<mark>("files.mark",
                    "Move the base to a revision that was written to the project file",
                    R"({"file": "project.json", "revision": 0})"),
  };
}

}  // namespace satchel::protocol
