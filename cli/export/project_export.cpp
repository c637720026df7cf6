#include "cli/export/project_export.h"

#include <fmt/format.h>

#include "cli/output/problems.h"
#include "importer/checkout/manifest.h"
#include "importer/checkout/standing.h"

namespace satchel::cli {
namespace {

// A copy of a database may be all that is left of someone's edits, so only the same database
// replaces it unasked. A copy of a manifest or an export can always be made again, and has no
// owner.
std::string owner_of_copies(const Connection& connection) {
  return protocol::is_database(connection.project) ? resolve(connection.project).string() : "";
}

bool write_copy(const Invocation& invocation, const Connection& connection,
                const OutputFile& output, std::string_view text) {
  const std::string owner = owner_of_copies(connection);
  if (!invocation.has("--force") && !output.is_free_for(text) && !output.is_as_written(owner) &&
      !output.is_as_written({}))
    output.refuse(
        "is not what this project last wrote there, and may be someone's own work; name another "
        "file");
  const bool was_written = output.write(text);
  output.sign(text, owner);
  return was_written;
}

// Writes the file that a database follows.
class ProjectFileExport {
 public:
  ProjectFileExport(const Invocation& invocation, const Connection& connection,
                    const importer::Checkout& checkout, const OutputFile& output)
      : invocation_(invocation),
        checkout_(checkout),
        output_(output),
        name_(checkout.name_of(output.path())),
        owner_(owner_of_copies(connection)) {}

  Exported run() {
    if (!invocation_.has("--force")) check_overwrite();
    const store::Head head = checkout_.client().head();
    std::string text = write_project(without_stray_sources(head.project));
    protocol::MarkParams mark{{name_}, head.position.revision};
    if (checkout_.manifest() && !rebuild(head.project, text, mark))
      return {head.project, output_.write(text)};

    // The file goes first: a base that ran ahead of it would make its old content look like news.
    const bool was_written = output_.write(text);
    mark.inputs[name_] = importer::state_of(output_.path(), text);
    if (may_be_a_build_output()) output_.sign(text, owner_);
    const store::Base& base = checkout_.known().base;
    const bool is_marked =
        !was_written && base.file == mark.file && is_as_marked() &&
        base.hash == (mark.built ? mark.built->project : head.project).hash().hex();
    if (is_marked) return {head.project, false};
    // A project that cannot be written has no edits to protect, so a refusal does no harm.
    checkout_.client().send({{"files.mark", protocol::Params::of(std::move(mark))}});
    return {head.project, was_written};
  }

 private:
  bool is_as_marked() const {
    const Inputs& inputs = checkout_.known().base.inputs;
    return inputs.contains(name_) &&
           inputs.at(name_).digest == importer::digest_of(output_.old_content());
  }

  // A database follows its first export, which in a pipeline is just the pipeline's product.
  bool may_be_a_build_output() const {
    return !checkout_.manifest() && name_ != protocol::kUsualExport;
  }

  void check_overwrite() const {
    if (output_.old_content().empty() || is_as_marked()) return;
    const bool is_known = checkout_.known().base.inputs.contains(name_);
    if (!is_known && may_be_a_build_output() && output_.is_as_written(owner_)) return;
    if (!looks_like_a_project(output_.old_content()))
      output_.refuse("is not a project, and may be someone's own work; name another file");
    const importer::FileStatus status =
        importer::status_of_whole(checkout_, checkout_.manifest().value_or(output_.path()));
    if (!status.is_ahead()) return;
    const bool needs_merge =
        !checkout_.manifest() && status.standing == importer::Standing::diverged;
    output_.refuse(fmt::format("{}; take its changes with `satchel import {}{}`",
                               is_known ? "has changed since it was last read or written"
                                        : "is a project that this database has not read",
                               output_.path().string(), needs_merge ? " --merge" : ""));
  }

  // A table that was imported once, and is not in the manifest, counts as an edit by hand.
  Project without_stray_sources(Project project) const {
    if (!checkout_.manifest()) return project;
    for (const Source& source : sources_of(project)) {
      if (!source.import().empty() && !checkout_.manifest_names(checkout_.path_of(source.file())))
        project.erase(source.key());
    }
    return project;
  }

  // The manifest's sources go over the project file, so it cannot hold an edit to what they give.
  // False if the export is to go ahead although the manifest does not build.
  bool rebuild(const Project& project, std::string& text, protocol::MarkParams& mark) const {
    const fs::path& manifest = checkout_.manifest().value();
    mark.file = checkout_.name_of(manifest);
    // The other files are still as the database last took them, whatever they say now.
    const store::Base& base = checkout_.known().base;
    if (base.file == mark.file) mark.inputs = base.inputs;
    importer::Build build;
    try {
      build =
          importer::build_manifest(manifest, {.folder = checkout_.folder(), .project_text = text});
    } catch (const Error& error) {
      if (!invocation_.has("--force")) throw;
      print_warning(invocation_,
                    fmt::format("{} does not build: {}", manifest.string(), error.message));
      return false;
    }
    mark.built = {build.project};
    // A table may give a record that the database still takes to be made by hand.
    Project listed = without_stray_sources(project);
    const ImportedRecords known = imported_records(listed);
    add_imported_records(listed, imported_records(build.project));
    if (imported_records(listed) != known) text = write_project(listed);
    const ChangeSet overruled = Project::diff(project, build.project);
    if (overruled.empty()) {
      mark.inputs = build.inputs;
    } else {
      print_warning(
          invocation_,
          fmt::format(
              "the tables and levels of {} differ from the database, and they win in a build: {}",
              manifest.string(), summarise(overruled, project.kinds())));
    }
    return true;
  }

  const Invocation& invocation_;
  const importer::Checkout& checkout_;
  const OutputFile& output_;
  const std::string name_;
  const std::string owner_;
};

}  // namespace

Exported export_project(Invocation& invocation, const OutputFile& output) {
  const Connection& connection = invocation.connection();
  if (protocol::is_database(connection.project)) {
    const importer::Checkout checkout(*connection.client, connection.project);
    if (checkout.would_follow(output.path()))
      return ProjectFileExport(invocation, connection, checkout, output).run();
    if (checkout.manifest() && !checkout.project_file())
      print_warning(invocation, fmt::format("{} names no `project`, so this export is only a copy",
                                            checkout.manifest()->string()));
  }
  const Project project = connection.client->snapshot();
  const std::string text = write_project(project);
  // All that is in the project's own file has just been read from it.
  const bool is_own_file =
      connection.inputs.contains(source_name(output.path(), connection.folder())) &&
      looks_like_a_project(output.old_content());
  return {project,
          is_own_file ? output.write(text) : write_copy(invocation, connection, output, text)};
}

}  // namespace satchel::cli
