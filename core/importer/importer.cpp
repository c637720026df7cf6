#include "importer/importer.h"

#include <fmt/format.h>

#include "protocol/commands/edit/project.h"

namespace satchel::importer {
namespace {

formats::Vocabulary vocabulary_of(protocol::Client& client) {
  return {client.result_of<Inventory>({{"inventory.get"}}),
          decode<Properties>(client.ask({{"property.get"}}).root()["result"]["properties"]),
          client.result_of<protocol::ProjectSummary>({{"project.get"}}).items > 0};
}

class SourceImport {
 public:
  SourceImport(Checkout& checkout, const ImportOptions& options)
      : checkout_(checkout),
        client_(checkout.client()),
        options_(options),
        files_(disk(), checkout.folder(), options.on_read),
        mapping_(options.map ? Mapping(*options.map, files_) : Mapping()),
        reader_({files_, vocabulary_of(client_), [this] { return client_.snapshot(); },
                 checkout.folder(), mapping_.folder(), options.save_map}) {}

  Imported run(const std::vector<fs::path>& named) {
    const std::vector<Job> jobs =
        mapping_.jobs_for(named.empty() ? mapping_.files() : named, options_.table);
    if (jobs.empty())
      throw Error(ErrorCode::usage,
                  "name the files to import, or a --map that does, or list them in satchel.yaml");
    for (const Job& job : jobs) {
      reader_.read(job);
      if (!reader_.project) continue;
      if (jobs.size() > 1 || options_.mode == protocol::ImportMode::create ||
          options_.mode == protocol::ImportMode::update) {
        throw Error(ErrorCode::usage,
                    fmt::format("{} is a whole project, which replaces everything; import it by "
                                "itself, and leave out --mode",
                                job.file.string()));
      }
      return take_export(checkout_, job.file, *reader_.project, files_.inputs(), options_);
    }
    reader_.place_levels();
    const std::string pinned = options_.save_map ? text_to_save(*options_.save_map) : "";
    Imported imported = send(named);
    if (options_.save_map) replace_file(*options_.save_map, pinned);
    return imported;
  }

 private:
  std::string text_to_save(const fs::path& file) const {
    const auto name_of = [&](const fs::path& source) {
      return source_name(source, resolve(file).parent_path());
    };
    formats::MapFile pinned = reader_.pinned;
    for (const ReadPart& part : reader_.parts) {
      if (part.records.domain == &kScripts) pinned.scripts.push_back(name_of(part.file));
    }
    std::optional<fs::path> project = mapping_.project();
    if (!project && file.filename() == protocol::kUsualManifest) project = checkout_.project_file();
    if (project) pinned.project = name_of(*project);

    std::string text = pinned.text_for(file);
    if (options_.force || !fs::is_regular_file(file) ||
        (options_.map && resolve(*options_.map) == resolve(file)))
      return text;
    if (const std::string old = read_file(file); old.empty() || old == text) return text;
    throw Error(ErrorCode::conflict,
                fmt::format("{} exists, and is not this mapping; name another file, or add --force",
                            file.string()));
  }

  PastImport description(const std::vector<fs::path>& named) const {
    PastImport import{.options = {encode(options_.table, true)}};
    for (const fs::path& file : named) import.files.push_back(checkout_.name_of(file));
    if (options_.map) import.map = checkout_.name_of(*options_.map);
    import.id = Digest::of(encode(import)).hex();
    import.inputs = files_.inputs();
    return import;
  }

  // Those that the mapping no longer names and, with --prune, those that were deleted.
  std::vector<std::string> sources_gone(const PastImport& import) const {
    std::vector<std::string> gone;
    for (const auto& [id, sources] : checkout_.known().sources) {
      for (const std::string& source : sources) {
        const bool is_deleted = options_.prune && !fs::exists(checkout_.path_of(source));
        if ((id == import.id || is_deleted) && !import.inputs.contains(source))
          gone.push_back(source);
      }
    }
    return gone;
  }

  Imported send(const std::vector<fs::path>& named) {
    const bool has_problems = !reader_.problems.empty();
    const PastImport import = description(named);
    const protocol::ImportParams params{
        .parts = parts_of(reader_, options_.on_progress),
        .mode = options_.mode,
        .add_categories = !reader_.vocabulary().has_items || options_.add_categories,
        .explain = options_.dry_run && !has_problems,
        .prune = options_.prune,
        .gone = sources_gone(import),
        .import = import};
    // With problems already, a dry run still finds the rest.
    protocol::Reply reply = client_.send(
        {{"import.apply", protocol::Params::of(params)}, options_.dry_run || has_problems});
    if (reply.error && reply.error->problems.empty()) throw Error(*reply.error);
    if (reply.error || has_problems)
      throw placed_refusal(reader_, reply.error.value_or(Error()),
                           params.add_categories ? "and the project has no room for more"
                                                 : "--add-categories adds it");

    Imported imported = Imported::from_reply(parse_json(std::move(reply.json)).root());
    imported.report = report_of(reader_, std::move(imported.report));
    imported.inputs = import.inputs;
    if (options_.mode == protocol::ImportMode::replace && !options_.prune &&
        reader_.vocabulary().has_items)
      warn_of_unknown_sources(imported.report.warnings);
    if (options_.on_dry_run && options_.dry_run) {
      const Project before = client_.snapshot();
      Draft after(before);
      protocol::apply_import(after, params);
      options_.on_dry_run(before, after.project());
    }
    return imported;
  }

  void warn_of_unknown_sources(std::vector<std::string>& warnings) const {
    std::set<std::string> files;
    for (const ReadPart& part : reader_.parts) {
      if (part.records.domain == &kItems && !checkout_.is_source(part.heading.source) &&
          files.insert(part.file).second)
        warnings.push_back(
            fmt::format("this database had not imported {} before, so it cannot tell which rows "
                        "have gone, and removed none; --prune removes what no file gives",
                        part.file));
    }
  }

  Checkout& checkout_;
  protocol::Client& client_;
  const ImportOptions& options_;
  InputFiles files_;
  const Mapping mapping_;
  SourceReader reader_;
};

// Options that say how to read or apply a table ask for an import of that table by itself.
bool has_table_options(const ImportOptions& options) {
  formats::TableRules rules = options.table;
  rules.merge = false;
  return options.save_map || !Codec<formats::TableRules>::equal(rules, formats::TableRules()) ||
         options.mode == protocol::ImportMode::create ||
         options.mode == protocol::ImportMode::update;
}

// A manifest's files are taken in together, whichever of them the user has named.
std::optional<fs::path> manifest_meant(const Checkout& checkout, const std::vector<fs::path>& files,
                                       const ImportOptions& options) {
  if (files.size() == 1 && protocol::is_manifest(files.front())) {
    if (!has_table_options(options) && !options.map) return files.front();
    throw Error(ErrorCode::usage,
                "a manifest says how its files are read, so it takes no options for tables");
  }
  if (has_table_options(options)) return std::nullopt;
  const std::optional<fs::path>& own = checkout.manifest();
  if (options.map && !(own && resolve(*own) == resolve(*options.map))) {
    const bool is_whole_game = files.empty() && protocol::is_manifest(*options.map) &&
                               formats::MapFile::read(*options.map).project;
    return is_whole_game ? options.map : std::nullopt;
  }
  const auto is_named = [&](const fs::path& file) { return checkout.manifest_names(file); };
  return own && std::ranges::all_of(files, is_named) ? own : std::nullopt;
}

}  // namespace

Imported Imported::from_reply(Value envelope) {
  Imported imported{.revision = decode<std::int64_t>(envelope["revision"]),
                    .summary = std::string(envelope["summary"].text())};
  Problems other_keys;
  Codec<protocol::ImportResult>::read(envelope["result"], imported.report, {other_keys, Path()});
  return imported;
}

Imported import_sources(Checkout& checkout, const std::vector<fs::path>& files,
                        const ImportOptions& options) {
  return SourceImport(checkout, options).run(files);
}

Imported import_files(protocol::Client& client, const std::vector<fs::path>& files,
                      const ImportOptions& options) {
  Checkout checkout(client, options.database);
  const std::optional<fs::path> manifest = manifest_meant(checkout, files, options);
  return manifest ? take_manifest(checkout, *manifest, options)
                  : import_sources(checkout, files, options);
}

}  // namespace satchel::importer
