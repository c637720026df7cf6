#include "importer/importer.h"

#include <fmt/format.h>

#include "base/number.h"
#include "base/text.h"
#include "formats/names.h"
#include "importer/checkout.h"
#include "importer/source_reader.h"
#include "protocol/commands/project.h"

namespace satchel {
namespace {

// Pairs files with the rules that a mapping has for them.
class JobPlanner {
 public:
  JobPlanner(const MapFile& map, const ImportOptions& options)
      : map_(map), options_(options), folder_(options.map.value_or("").parent_path()) {}

  std::vector<Job> jobs_for(std::vector<fs::path> files) const {
    if (files.empty()) {
      add_named(map_.tables, files);
      add_named(map_.levels, files);
    }
    if (files.empty())
      throw Error(ErrorCode::usage, "name the files to import, or a --map that does");
    std::vector<Job> jobs;
    for (const fs::path& file : files) {
      const std::vector<LevelRules> levels = rules_for(map_.levels, file, files);
      Job& job = jobs.emplace_back(Job{file, rules_for(map_.tables, file, files),
                                       levels.empty() ? LevelRules() : levels.front()});
      job.is_unmapped_table = job.tables.empty() && !map_.tables.empty();
      if (job.tables.empty()) job.tables.emplace_back();
      for (TableRules& rules : job.tables) rules = rules.overridden_by(options_.table);
    }
    return jobs;
  }

 private:
  bool is_among_files(const std::string& name, const std::vector<fs::path>& files) const {
    return std::ranges::count(files, resolve(folder_ / name), resolve) != 0;
  }

  template <class Rules>
  void add_named(const std::vector<Rules>& all, std::vector<fs::path>& files) const {
    for (const Rules& rules : all) {
      if (rules.file && !is_among_files(*rules.file, files))
        files.push_back((folder_ / *rules.file).lexically_normal());
    }
  }

  // Those that name it, or else those that name no file. A mapping for one file also serves a copy
  // of it under another name.
  template <class Rules>
  std::vector<Rules> rules_for(const std::vector<Rules>& all, const fs::path& file,
                               const std::vector<fs::path>& files) const {
    std::vector<Rules> chosen;
    const auto choose = [&](const auto& wanted) {
      if (chosen.empty()) std::ranges::copy_if(all, std::back_inserter(chosen), wanted);
    };
    choose([&](const Rules& rules) { return rules.file && is_among_files(*rules.file, {file}); });
    choose([](const Rules& rules) { return !rules.file; });
    choose([&](const Rules& rules) {
      return files.size() == 1 &&
             std::ranges::count(all, rules.file, &Rules::file) == std::ssize(all);
    });
    return chosen;
  }

  const MapFile& map_;
  const ImportOptions& options_;
  fs::path folder_;
};

template <class T>
void give(const ReadPart& part, const std::function<void(std::size_t)>& on_read,
          Sequence<Patch<T>>& list) {
  if (part.records.domain != &T::kDomain) return;
  list = {part.records.patches.size,
          [&part, on_read](std::size_t first, std::size_t last, const auto& receive) {
            part.records.patches.produce(first, last, [&](Value patch) { receive({patch}); });
            on_read(last);
          }};
}

class NotingFiles final : public FileSource {
 public:
  explicit NotingFiles(const ImportOptions& options) : options_(options) {}

  std::string read(const fs::path& file) override {
    if (options_.on_read) options_.on_read(file);
    std::string bytes = read_file(file);
    digests[source_name(file, options_.folder)] = digest_of(bytes);
    return bytes;
  }
  std::vector<Entry> list(const fs::path& folder) override { return disk().list(folder); }

  Map<std::string> digests;

 private:
  const ImportOptions& options_;
};

class Import {
 public:
  Import(Client& client, const ImportOptions& options)
      : client_(client),
        options_(options),
        checkout_(client, options.folder),
        files_(options),
        reader_({files_,
                 {client.result_of<Inventory>({{"inventory.get"}}),
                  decode<Properties>(client.ask({{"property.get"}}).root()["result"]["properties"]),
                  client.result_of<ProjectSummary>({{"project.get"}}).items > 0},
                 [&client] { return client.snapshot(); },
                 options.folder,
                 options.map.value_or("").parent_path(),
                 options.save_map}) {}

  Imported run(const std::vector<fs::path>& files) {
    if (options_.map && options_.on_read) options_.on_read(*options_.map);
    const MapFile map = options_.map ? MapFile::read(*options_.map) : MapFile();
    const std::vector<Job> jobs = JobPlanner(map, options_).jobs_for(files);
    for (const Job& job : jobs) {
      reader_.read(job);
      if (!reader_.project) continue;
      if (jobs.size() > 1 || options_.mode == ImportMode::create ||
          options_.mode == ImportMode::update) {
        throw Error(ErrorCode::usage,
                    fmt::format("{} is a whole project, which replaces everything; import it by "
                                "itself, and leave out --mode",
                                job.file.string()));
      }
      return import_project(client_, job.file, *reader_.project, options_);
    }
    reader_.place_levels();
    const std::string pinned = options_.save_map ? text_to_save() : "";
    Imported imported = send();
    if (options_.save_map) replace_file(*options_.save_map, pinned);
    return imported;
  }

 private:
  std::string text_to_save() const {
    const fs::path& file = *options_.save_map;
    std::string text = reader_.pinned.text_for(file);
    if (options_.force || !fs::is_regular_file(file) ||
        (options_.map && resolve(*options_.map) == resolve(file)))
      return text;
    if (const std::string old = read_file(file); old.empty() || old == text) return text;
    throw Error(ErrorCode::conflict,
                fmt::format("{} exists, and is not this mapping; name another file, or add --force",
                            file.string()));
  }

  bool adds_categories() const {
    return !reader_.vocabulary().has_items || options_.add_categories;
  }

  ImportParams params() const {
    std::size_t total = 0;
    for (const ReadPart& part : reader_.parts) total += part.records.patches.size;
    if (total > kMaxBatch)
      throw Error(ErrorCode::too_large, fmt::format("one import takes at most {}, not {}",
                                                    counted(kMaxBatch, "row"), total));
    ImportParams all{{},
                     options_.mode,
                     adds_categories(),
                     options_.dry_run && reader_.problems.empty(),
                     options_.prune};
    std::size_t start = 0;
    for (const ReadPart& part : reader_.parts) {
      const auto on_read = [this, start, total](std::size_t done) {
        if (options_.on_progress) options_.on_progress(start + done, total);
      };
      ImportPart& given = all.parts.emplace_back(part.heading);
      given.digest = files_.digests.at(given.source);
      given.rows = part.records.rows;
      give(part, on_read, given.items);
      give(part, on_read, given.recipes);
      give(part, on_read, given.loot);
      give(part, on_read, given.objects);
      give(part, on_read, given.scripts);
      start += part.records.patches.size;
    }
    return all;
  }

  Imported send() {
    Problems& problems = reader_.problems;
    const Call call{"import.apply", Params::of(params())};
    // With problems already, a dry run still finds the rest.
    Reply reply = client_.send({call, options_.dry_run || !problems.empty()});
    if (reply.error && reply.error->problems.empty()) throw Error(*reply.error);
    if (reply.error || !problems.empty()) refuse(reply.error.value_or(Error()));

    Imported imported = Imported::from_reply(parse_json(std::move(reply.json)).root());
    static_cast<ImportResult&>(reader_.report) = std::move(imported.report);
    imported.report = std::move(reader_.report);
    std::vector<std::string>& warnings = imported.report.warnings;
    std::ranges::move(near_duplicates(reader_.vocabulary().inventory.categories,
                                      imported.report.categories_added),
                      std::back_inserter(warnings));
    if (options_.mode == ImportMode::replace && !options_.prune && reader_.vocabulary().has_items)
      warn_of_unknown_sources(warnings);
    if (options_.on_dry_run && options_.dry_run) rehearse(call, imported.report.changes);
    return imported;
  }

  // A daemon's snapshot knows no sources, so what they would remove is taken from the dry run.
  void rehearse(const Call& call, const std::vector<RecordNote>& changes) const {
    const Project before = client_.snapshot();
    LocalClient copy(memory_storage(before));
    copy.ask({call});
    Project after = copy.snapshot();
    for (const RecordNote& change : changes) {
      for (const Domain* domain : {&kItems, &kRecipes, &kLootTables}) {
        const std::string key = key_for(*domain, change.id);
        if (change.outcome == Fate::removed && change.kind == domain->noun &&
            after.find_record(key) != nullptr)
          after.erase(key);
      }
    }
    options_.on_dry_run(before, after);
  }

  void warn_of_unknown_sources(std::vector<std::string>& warnings) const {
    std::set<std::string> files;
    for (const ReadPart& part : reader_.parts) {
      if (part.records.domain == &kItems &&
          !checkout_.known().sources.contains(part.heading.source) &&
          files.insert(part.file).second)
        warnings.push_back(
            fmt::format("this database had not imported {} before, so it cannot tell which rows "
                        "have gone, and removed none; --prune removes what no file gives",
                        part.file));
    }
  }

  [[noreturn]] void refuse(const Error& refusal) {
    Problems& problems = reader_.problems;
    const ErrorCode code = problems.empty() ? refusal.code : ErrorCode::invalid;
    // A cell that could not be read is not blamed again for what the project made of it.
    std::set<std::string> unreadable;
    for (const Problem& problem : problems) {
      if (!problem.column.empty()) unreadable.insert(problem.place() + problem.cell);
    }
    for (const Problem& problem : refusal.problems) {
      Problem found = placed(problem);
      if (!unreadable.contains(found.place() + found.cell)) problems.push_back(std::move(found));
    }
    for (Problem& problem : problems) {
      if (!problem.cell.empty()) problem.message += fmt::format(" ({})", printable(problem.cell));
    }
    std::ranges::stable_sort(problems, {}, [](const Problem& problem) {
      const std::string_view sheet =
          problem.line == 0 ? std::string_view(problem.cell).substr(0, problem.cell.rfind('!'))
                            : "";
      return std::tuple(std::string_view(problem.file), sheet, problem.line, problem.row);
    });
    throw Error(code, std::move(problems));
  }

  // The file and cell behind a pointer such as /parts/0/items/17/stack.
  Problem source_of(std::string_view pointer) const {
    constexpr std::size_t kDepthOfRecord = 4;
    const std::vector<std::string> keys = split_pointer(pointer);
    if (keys.size() < 2) return {};
    const ReadPart& part = reader_.parts.at(parse_integer(keys[1]).value());
    Problem found;
    if (keys.size() >= kDepthOfRecord && part.records.place)
      found = part.records.place(parse_integer(keys[3]).value(),
                                 std::span(keys).subspan(kDepthOfRecord));
    found.file = part.file;
    return found;
  }

  Problem placed(const Problem& problem) const {
    Problem found = source_of(problem.path);
    found.path = problem.path;
    found.message = problem.message;
    if (!problem.clashes_with.empty()) {
      const Problem first = source_of(problem.clashes_with);
      found.message +=
          "; the first is at " +
          (first.cell.empty() || first.file != found.file ? first.place() : first.cell);
    }
    const bool is_listed_name =
        problem.path.ends_with("/category") || problem.path.ends_with("/slot");
    if (is_listed_name && problem.message.starts_with("there is no"))
      found.message += adds_categories() ? " (and the project has no room for more)"
                                         : " (--add-categories adds it)";
    return found;
  }

  Client& client_;
  const ImportOptions& options_;
  const Checkout checkout_;
  NotingFiles files_;
  SourceReader reader_;
};

}  // namespace

Imported Imported::from_reply(Value envelope) {
  Imported imported{.revision = decode<std::int64_t>(envelope["revision"]),
                    .summary = std::string(envelope["summary"].text())};
  Problems other_keys;
  Codec<ImportResult>::read(envelope["result"], imported.report, {other_keys, Path()});
  return imported;
}

Imported import_files(Client& client, const std::vector<fs::path>& files,
                      const ImportOptions& options) {
  return Import(client, options).run(files);
}

}  // namespace satchel
