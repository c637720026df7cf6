#include "importer/checkout/standing.h"

#include "importer/checkout/manifest.h"
#include "importer/importer.h"

namespace satchel::importer {
namespace {

// The inputs that have changed, and the files that a mapping's globs have gained.
std::set<std::string> changed_files(const Checkout& checkout, const Inputs& inputs,
                                    const std::optional<fs::path>& mapping, Evidence evidence) {
  std::set<std::string> changed;
  for (const auto& [name, state] : inputs) {
    if (has_changed(checkout.folder() / name, state, evidence)) changed.insert(name);
  }
  if (!mapping) return changed;
  try {
    const Mapping now(*mapping, disk());
    for (const auto* files : {&now.files(), &now.lookup_files()}) {
      for (const fs::path& file : *files) {
        if (std::string name = checkout.name_of(file); !inputs.contains(name))
          changed.insert(std::move(name));
      }
    }
  } catch (const Error&) {
    changed.insert(checkout.name_of(*mapping));  // Building it will say what is wrong.
  }
  return changed;
}

bool has_changed_since_base(const Checkout& checkout, const fs::path& file, Evidence evidence) {
  const store::Base& base = checkout.known().base;
  return base.file != checkout.name_of(file) || base.inputs.empty() ||
         !changed_files(checkout, base.inputs, checkout.manifest(), evidence).empty();
}

// The manifest, or else the project file.
std::optional<fs::path> whole_file(const Checkout& checkout) {
  return checkout.manifest() ? checkout.manifest() : checkout.project_file();
}

// Where a file has come to agree with an edit, that edit is the file's from now on. Otherwise it
// would count as the database's own through the next checkout.
void catch_up(const Checkout& checkout, const fs::path& file, const Build& build) {
  const bool has_content = checkout.known().hash != Project().hash().hex();
  if (!has_content || !has_changed_since_base(checkout, file, Evidence::bytes)) return;
  protocol::TakeParams params{{checkout.name_of(file), build.inputs}, {build.project}, true};
  params.if_base = checkout.known().base.hash;
  // If the database is read-only, or has been edited meanwhile, the next comparison tries again.
  checkout.client().send(
      {{"files.take", protocol::Params::of(std::move(params))}, false, checkout.revision()});
}

Build build_whole(const Checkout& checkout, const fs::path& file) {
  if (protocol::is_manifest(file)) return build_manifest(file, {.folder = checkout.folder()});
  InputFiles files(disk(), checkout.folder());
  const Project project = read_project_from(file, files);
  return {project, files.inputs()};
}

// As when an item has been renamed in both the database and its table, but not yet in the project
// file.
bool export_would_mend(const Checkout& checkout) {
  if (!checkout.manifest() || !checkout.known().has_edits) return false;
  try {
    const std::optional<fs::path> file = checkout.project_file();
    const Inputs& inputs = checkout.known().base.inputs;
    const auto known = file ? inputs.find(checkout.name_of(*file)) : inputs.end();
    if (known == inputs.end() || has_changed(*file, known->second, Evidence::bytes)) return false;
    const BuildOptions over_database{.folder = checkout.folder(),
                                     .project_text = write_project(checkout.client().snapshot())};
    return build_manifest(*checkout.manifest(), over_database).project.hash().hex() ==
           checkout.known().hash;
  } catch (const Error&) {
    return false;
  }
}

// The database says what taking the content in would do, so this cannot disagree with an import.
Standing standing_of(const Checkout& checkout, const std::string& name, const Project& content) {
  const std::string hash = content.hash().hex();
  if (hash == checkout.known().hash) return Standing::same;
  if (hash == checkout.known().base.hash) return Standing::database_ahead;
  const auto try_to_take = [&](bool merge) {
    const protocol::TakeParams params{{name}, {content}, merge};
    return checkout.client().send({{"files.take", protocol::Params::of(params)}, true});
  };
  if (!try_to_take(false).error) return Standing::file_ahead;
  const protocol::Reply merged = try_to_take(true);
  const bool changes_nothing = !merged.error && !parse_json(merged.json).root()["summary"].exists();
  return changes_nothing ? Standing::database_ahead : Standing::diverged;
}

// Does a database's imports again, on a copy of a project, to see what they would change.
class Replay {
 public:
  Replay(const Checkout& checkout, const Project& start)
      : checkout_(checkout), kinds_(start.kinds()), copy_(store::memory_storage(start)) {
    for (const PastImport& past : checkout.known().imports) repeat(past);
    const Project result = copy_.snapshot();
    for (const Change& change : Project::diff(start, result)) {
      if (const auto place = source_of(change.after ? result : start, change.key()))
        changes_[place->file].push_back(change);
    }
  }

  Digest hash() { return copy_.snapshot().hash(); }

  std::vector<FileStatus> files() const {
    Map<FileStatus> files;
    for (const Repeated& import : repeated_) {
      const bool differs = !import.failure.empty() ||
                           std::ranges::any_of(import.files, [&](const std::string& file) {
                             return changes_.contains(file);
                           });
      for (const std::string& name : import.files) {
        const FileStatus status = status_of(name, import, differs);
        const bool is_worth_listing =
            status.standing != Standing::same || checkout_.is_source(name);
        if (is_worth_listing && (!files.contains(name) || files[name].standing == Standing::same))
          files[name] = status;
      }
    }
    std::vector<FileStatus> listed;
    for (auto& [name, status] : files) listed.push_back(std::move(status));
    return listed;
  }

  static std::optional<fs::path> whole_mapping(const Checkout& checkout, const PastImport& past) {
    return past.map && past.files.empty() ? std::optional(checkout.path_of(*past.map))
                                          : std::nullopt;
  }

 private:
  struct Repeated {
    std::set<std::string> files;
    std::set<std::string> changed;
    std::string failure;
  };

  void repeat(const PastImport& past) {
    Repeated& import = repeated_.emplace_back();
    import.changed =
        changed_files(checkout_, past.inputs, whole_mapping(checkout_, past), Evidence::bytes);
    import.files = import.changed;
    for (const auto& [name, state] : past.inputs) import.files.insert(name);

    // A file that was deleted, or imported in another way since, has no say.
    const std::vector<std::string>& sources = checkout_.known().sources.at(past.id);
    std::vector<fs::path> files;
    for (const std::string& name : past.files) {
      if (std::ranges::count(sources, name) != 0 && exists(name))
        files.push_back(checkout_.path_of(name));
    }
    if ((files.empty() && !past.files.empty()) || (past.map && !exists(*past.map))) return;
    try {
      const Document rules = parse_json(past.options.json);
      ImportOptions options{.add_categories = true};
      if (rules.root().is_map()) options.table = decode<formats::TableRules>(rules.root());
      if (past.map) options.map = checkout_.path_of(*past.map);
      Checkout scratch(copy_, checkout_.folder() / "copy.db");
      const Project before = copy_.snapshot();
      for (const protocol::RecordNote& lost :
           import_sources(scratch, files, options).report.vanished)
        note_if_newly_lost(lost, before);
    } catch (const Error& error) {
      import.failure = error.message;
    }
  }

  // An import keeps the record of a row that has gone, but that is news only the first time.
  void note_if_newly_lost(const protocol::RecordNote& lost, const Project& before) {
    const std::string key = key_from_qualified_id(lost.kind + ':' + lost.id).value();
    if (const auto place = source_of(before, key); place && place->row != 0)
      changes_[place->file].push_back({before.record_at(key), {}});
  }

  bool exists(const std::string& name) const {
    return fs::is_regular_file(checkout_.folder() / name);
  }

  FileStatus status_of(const std::string& name, const Repeated& import, bool differs) const {
    FileStatus status{name};
    const auto changes = changes_.find(name);
    if (changes != changes_.end()) status.difference = summarise(changes->second, kinds_);
    if (!import.failure.empty()) status.difference = import.failure;
    if (differs && import.changed.contains(name) && (exists(name) || !import.failure.empty())) {
      status.standing = Standing::file_ahead;
    } else if (!exists(name)) {
      status.standing = Standing::missing;
    } else if (!status.difference.empty() && !has_news(import) && checkout_.is_source(name)) {
      status.standing = Standing::database_ahead;
      if (import.failure.empty()) status.difference = summarise(reversed(changes->second), kinds_);
    } else {
      status.difference.clear();
    }
    return status;
  }

  bool has_news(const Repeated& import) const {
    return std::ranges::any_of(import.changed,
                               [&](const std::string& name) { return exists(name); });
  }

  const Checkout& checkout_;
  const Kinds kinds_;
  protocol::LocalClient copy_;
  std::vector<Repeated> repeated_;
  Map<ChangeSet> changes_;  // By the file that makes them.
};

Standing overall(const std::vector<FileStatus>& files) {
  const auto any = [&](Standing standing) {
    return std::ranges::count(files, standing, &FileStatus::standing) != 0;
  };
  if (any(Standing::diverged)) return Standing::diverged;
  if (any(Standing::file_ahead)) return Standing::file_ahead;
  return any(Standing::database_ahead) ? Standing::database_ahead : Standing::same;
}

}  // namespace

void FileStatus::describe(Fields<FileStatus>& fields) {
  fields.add("file", &FileStatus::file, "Relative to the project's folder");
  fields.add("is_project", &FileStatus::is_project,
             "A manifest or an exported project, and not a table, level or script");
  fields.add("standing", &FileStatus::standing, "Which has changed since they were last the same");
  fields
      .add("difference", &FileStatus::difference,
           "What the side that is ahead has changed, or why the file cannot be read")
      .omit_default();
}

FileStatus status_of_whole(const Checkout& checkout, const fs::path& file) {
  FileStatus status{checkout.name_of(file), true, Standing::missing};
  if (!fs::exists(file)) return status;
  Build build;
  try {
    build = build_whole(checkout, file);
  } catch (const Error& error) {
    // Files that have not changed can fail only for want of something that the database has.
    const bool is_news =
        has_changed_since_base(checkout, file, Evidence::bytes) && !export_would_mend(checkout);
    status.standing = is_news ? Standing::file_ahead : Standing::database_ahead;
    status.difference = error.message;
    return status;
  }
  const Project& content = build.project;
  status.standing = standing_of(checkout, status.file, content);
  if (!status.is_ahead()) catch_up(checkout, file, build);
  if (status.standing == Standing::file_ahead || status.standing == Standing::database_ahead) {
    const ChangeSet changes = Project::diff(checkout.client().snapshot(), content);
    status.difference = summarise(status.is_ahead() ? changes : reversed(changes), content.kinds());
  }
  return status;
}

Comparison compare_with_files(const Checkout& checkout) {
  Comparison comparison;
  std::vector<FileStatus>& files = comparison.files;
  if (const std::optional<fs::path> file = whole_file(checkout))
    files.push_back(status_of_whole(checkout, *file));
  const bool has_whole = !files.empty() && files.front().standing != Standing::missing;
  if (!checkout.manifest()) {
    std::ranges::move(Replay(checkout, checkout.client().snapshot()).files(),
                      std::back_inserter(files));
  } else if (files.front().is_ahead() && protocol::is_manifest(checkout.known().base.file)) {
    for (const std::string& name : changed_files(checkout, checkout.known().base.inputs,
                                                 checkout.manifest(), Evidence::bytes)) {
      if (name != files.front().file)
        files.push_back({name,
                         protocol::is_export(name) && checkout.would_follow(checkout.path_of(name)),
                         Standing::file_ahead});
    }
  }
  comparison.standing = overall(files);
  // With no project file, the sources alone must give all of the content.
  if (comparison.standing == Standing::same && !has_whole &&
      Replay(checkout, Project()).hash().hex() != checkout.known().hash)
    comparison.standing = Standing::database_ahead;
  return comparison;
}

std::optional<FileStatus> base_ahead(const Checkout& checkout, Evidence evidence) {
  const std::optional<fs::path> file = whole_file(checkout);
  if (!file || !has_changed_since_base(checkout, *file, evidence)) return std::nullopt;
  FileStatus status = status_of_whole(checkout, *file);
  return status.is_ahead() ? std::optional(std::move(status)) : std::nullopt;
}

std::vector<FileStatus> sources_ahead(const Checkout& checkout) {
  const auto has_changed = [&](const PastImport& past) {
    return !changed_files(checkout, past.inputs, Replay::whole_mapping(checkout, past),
                          Evidence::bytes)
                .empty();
  };
  if (checkout.manifest() || std::ranges::none_of(checkout.known().imports, has_changed)) return {};
  std::vector<FileStatus> files = Replay(checkout, checkout.client().snapshot()).files();
  std::erase_if(files, std::not_fn(&FileStatus::is_ahead));
  return files;
}

}  // namespace satchel::importer
