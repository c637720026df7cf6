#include "importer/checkout/manifest.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "base/json/locator.h"
#include "base/text/text.h"
#include "model/edit/spelling.h"
#include "model/project/labels.h"
#include "model/project/project_file.h"
#include "protocol/dispatch/client.h"
#include "script/engine.h"

namespace satchel::importer {
namespace {

// The project file and the sources go into one draft, because each may name what the other defines.
class Builder {
 public:
  Builder(const fs::path& manifest, const BuildOptions& options)
      : manifest_(manifest),
        options_(options),
        folder_(options.folder.value_or(resolve(manifest).parent_path())),
        files_(*options.files, folder_, options.on_read),
        mapping_(manifest, files_) {}

  Build run() {
    if (!mapping_.project() && mapping_.files().empty())
      throw in_file({ErrorCode::invalid,
                     "this manifest names no file; give it `tables`, `levels` or a `project`"},
                    manifest_.string());
    if (mapping_.project()) load_project_file();
    reset_imported_fields(draft_.provenance());
    const Project under = draft_.project();
    SourceReader reader({files_,
                         {under.inventory(), under.properties(), under.count(kItems) > 0},
                         [&] { return Project(under); },
                         folder_,
                         mapping_.folder()});
    read_sources(reader);
    drop_imported_records(reader);
    ImportReport report = report_of(reader, apply(reader));
    refuse_uses_of_dropped_records();
    warn_of_kinds_with_no_source(reader, report.warnings);
    return {draft_.project(), files_.inputs(), std::move(report)};
  }

 private:
  std::string project_name() const { return mapping_.project().value().string(); }

  void load_project_file() {
    std::string text =
        options_.project_text ? *options_.project_text : files_.read(*mapping_.project());
    project_ = naming_file(project_name(), [&] { return parse_json(std::move(text)); });
    try {
      decode<ProjectFile>(project_.root()).replace(draft_, Path());
      throw_if_any(draft_.problems());
      draft_.project().for_each<Script>(
          [](const Script& script) { script::check_syntax(script, Path("scripts")); });
    } catch (const Error& error) {
      throw Locator(project_, project_name()).place(error, project_.root());
    }
  }

  void read_sources(SourceReader& reader) {
    jobs_ = mapping_.jobs_for(mapping_.files());
    for (const Job& job : jobs_) {
      reader.read(job);
      if (reader.project)
        throw in_file({ErrorCode::invalid,
                       "this is a whole project; name it under `project` in the manifest"},
                      job.file.string());
    }
    reader.place_levels();
  }

  // An item that a row still gives stays, because it may have fields that were set by hand.
  void drop_imported_records(const SourceReader& reader) {
    const Project under = draft_.project();
    dropped_ = imported_keys(under);
    for (const ReadPart& part : reader.parts) {
      if (dropped_.empty() || part.records.domain == &kObjects) continue;
      const Domain& domain = *part.records.domain;
      part.records.patches.for_each([&](Value patch) {
        dropped_.erase(key_for(domain, spelling_in(under, domain, patch["id"].text())));
      });
    }
    under.scan(kObjects, [&](const Record& object) {
      if (is_level_object(object_id(object.key()))) dropped_.emplace(object.key());
      return true;
    });
    for (const std::string& key : dropped_) draft_.provenance().erase(key);
    draft_.set_imported({});
  }

  protocol::ImportResult apply(const SourceReader& reader) {
    // Categories are the team's own list once the project file has both the list and items.
    const bool is_listed =
        reader.vocabulary().has_items && project_.root()["inventory"]["categories"].exists();
    const protocol::ImportParams params{.parts = parts_of(reader, options_.on_progress),
                                        .add_categories = options_.add_categories || !is_listed};
    Error refusal;
    try {
      protocol::ImportResult result = protocol::apply_import(draft_, params);
      if (reader.problems.empty()) return result;
    } catch (const Error& error) {
      if (error.problems.empty()) throw;
      refusal = error;
    }
    place_in_project_file(refusal);
    throw placed_refusal(
        reader, refusal,
        params.add_categories
            ? "and the project has no room for more"
            : fmt::format("add it to the inventory settings in {}", project_name()));
  }

  void place_in_project_file(Error& error) const {
    if (!mapping_.project()) return;
    Locator locator(project_, project_name());
    for (Problem& problem : error.problems) {
      if (split_pointer(problem.path).at(0) != "parts")
        problem = locator.place({error.code, Problems{problem}}, project_.root()).problems.front();
    }
  }

  void refuse_uses_of_dropped_records() const {
    Problems problems;
    for (const std::string& key : dropped_) {
      if (key.front() == kObjects.tag || draft_.project().find_record(key) != nullptr) continue;
      for (const Record& user :
           draft_.project().users_of(draft_.project().kinds().of(key).domain(), id_in(key)))
        problems.push_back({.message = fmt::format("{} uses {}, which no table gives any longer",
                                                   label_of(user), label_of(key)),
                            .file = project_name()});
    }
    throw_if_any(problems);
  }

  // One deleted row is routine, but a whole kind that vanishes may be a file that was forgotten.
  void warn_of_kinds_with_no_source(const SourceReader& reader,
                                    std::vector<std::string>& warnings) const {
    std::map<std::string_view, std::size_t> counts;
    for (const std::string& key : dropped_) ++counts[noun_in(key)];
    for (const ReadPart& part : reader.parts) counts.erase(part.records.domain->noun);
    for (const auto& [noun, count] : counts)
      warnings.push_back(fmt::format("left out {} that {} has from files which {} does not name",
                                     counted(count, noun), project_name(), manifest_.string()));
  }

  const fs::path& manifest_;
  const BuildOptions& options_;
  const fs::path folder_;
  InputFiles files_;
  const Mapping mapping_;
  std::vector<Job> jobs_;
  Document project_;
  Draft draft_{Project()};
  std::set<std::string> dropped_;
};

}  // namespace

Build build_manifest(const fs::path& manifest, const BuildOptions& options) {
  return Builder(manifest, options).run();
}

Project read_project_from(const fs::path& file, FileSource& files) {
  if (protocol::is_manifest(file)) return build_manifest(file, {.files = &files}).project;
  return protocol::read_project_text(files.read(file), file.string());
}

}  // namespace satchel::importer
