#include "importer/importer.h"

#include <fmt/format.h>

#include <list>

#include "base/locator.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/encoding.h"
#include "protocol/commands/batch.h"
#include "protocol/commands/project.h"

namespace satchel {
namespace {

bool is_json(std::string_view extension, std::string_view text) {
  if (extension == ".json" || extension == ".jsonl" || extension == ".ndjson") return true;
  return extension != ".csv" && extension != ".tsv" &&
         (trim(text).starts_with('{') || trim(text).starts_with('['));
}

Imported read_reply(const Document& reply, Value result) {
  Imported imported{.revision = decode<std::int64_t>(reply.root()["revision"]),
                    .summary = std::string(reply.root()["summary"].text())};
  Problems other_keys;
  Codec<ItemBatchResult>::read(result, imported.report, {other_keys, Path()});
  return imported;
}

class Import {
 public:
  Import(Client& client, const ImportOptions& options)
      : client_(client),
        options_(options),
        inventory_(client.result_of<Inventory>({{"inventory.get"}})),
        is_first_(client.result_of<ProjectSummary>({{"project.get"}}).items == 0) {}

  Imported run(const std::vector<fs::path>& files) {
    for (const fs::path& file : files) read(file);
    if (!project_) return send_edits();
    if (options_.mode != Mode::upsert) {
      throw Error(ErrorCode::usage,
                  fmt::format("{} is a whole project, which replaces everything; leave out --mode",
                              project_->first));
    }
    if (files.size() > 1) {
      throw Error(
          ErrorCode::usage,
          fmt::format("{} is a whole project, which replaces everything; import it by itself",
                      project_->first));
    }
    return send_project(project_->first, project_->second);
  }

 private:
  void read(const fs::path& path) {
    std::string bytes = read_file(path);
    const std::string file = repair_utf8(path.string());
    try {
      add(file, lowercase(path.extension().string()), std::move(bytes));
    } catch (const Error& error) {
      if (error.code == ErrorCode::usage) throw;
      if (error.code != ErrorCode::invalid) throw in_file(error, file);
      std::ranges::copy(in_file(error, file).problems, std::back_inserter(problems_));
    }
  }

  void add(const std::string& file, std::string_view extension, std::string bytes) {
    if (extension == ".xlsx" || extension == ".xls" || extension == ".ods") {
      throw Error(ErrorCode::invalid, "Satchel does not read workbooks; save the sheet as CSV");
    }
    std::string text = decode_text(std::move(bytes), options_.encoding);
    if (extension == ".lua") {
      scripts_.emplace_back(
          file, Script{fs::path(file).stem().string(), replace_all(text, "\r\n", "\n")});
      return;
    }
    std::unique_ptr<Table> table;
    if (is_json(extension, text)) {
      Document document = parse_json_or_lines(std::move(text));
      if (ProjectFile::is_one(document.root())) {
        project_.emplace(file, std::move(document));
        return;
      }
      table = read_json_table(std::move(document));
    } else {
      table = read_csv_table(std::move(text), options_);
    }
    ItemTable& items =
        tables_.emplace_back(file, std::move(table), options_, inventory_, !is_first_);
    std::ranges::copy(items.problems(), std::back_inserter(problems_));
    if (!is_first_ && items.needs_current_items()) items.set_current_items(client_.snapshot());
    if (!items.is_readable() && items.rows() > 0) tables_.pop_back();
  }

  Imported send_project(const std::string& file, const Document& document) {
    Document holder;
    const Params params = Params::wrapping("project", document.root(), holder);
    try {
      const Document reply = client_.ask({{"project.import", params}, options_.dry_run});
      return read_reply(reply, reply.root()["result"]);
    } catch (const Error& error) {
      throw Locator(document, file).place(error, params.value());
    }
  }

  Call item_batch() const {
    std::size_t total = 0;
    for (const ItemTable& table : tables_) total += table.rows();
    if (total > kMaxBatch) {
      throw Error(ErrorCode::too_large, fmt::format("one import takes at most {}, not {}",
                                                    counted(kMaxBatch, "row"), total));
    }
    const auto produce = [this, total](std::size_t first, std::size_t last, const auto& receive) {
      std::size_t start = 0;
      for (const ItemTable& table : tables_) {
        const std::size_t end = start + table.rows();
        table.produce(std::clamp(first, start, end) - start, std::clamp(last, start, end) - start,
                      receive);
        start = end;
      }
      if (options_.on_progress) options_.on_progress(last, total);
    };
    return {"item.batch",
            Params::of(ItemBatchParams{{total, produce}, {}, options_.mode, adds_categories()})};
  }

  bool adds_categories() const { return is_first_ || options_.add_categories; }

  // The item batch is always the first command, even when it is empty.
  Imported send_edits() {
    std::vector<Call> calls{item_batch()};
    for (const auto& [file, script] : scripts_) calls.push_back({"script.set", Params::of(script)});
    const bool batched = calls.size() > 1;
    const Call call = batched ? Call{"batch", Params::of(BatchParams{calls})} : calls.front();

    // With problems already, a dry run still finds the rest.
    Reply reply = client_.send({call, options_.dry_run || !problems_.empty()});
    if (reply.error && reply.error->problems.empty()) throw Error(*reply.error);
    for (const Problem& problem : reply.error ? reply.error->problems : Problems())
      problems_.push_back(placed(problem));
    std::ranges::stable_sort(problems_, {}, [](const Problem& problem) {
      return std::tie(problem.file, problem.line, problem.row);
    });
    throw_if_any(problems_);

    const Document parsed = parse_json(std::move(reply.json));
    const Value result = parsed.root()["result"];
    Imported imported = read_reply(parsed, batched ? *result["results"].begin() : result);
    for (const ItemTable& table : tables_) imported.report.tables.push_back(TableReport::of(table));
    imported.report.warnings =
        near_duplicates(inventory_.categories, imported.report.categories_added);
    return imported;
  }

  // The file and cell behind a pointer such as /items/17/stack, or /commands/1/params/source.
  Problem source_of(std::string_view pointer) const {
    const std::vector<std::string> all = split_pointer(pointer);
    std::span<const std::string> keys = all;
    if (keys.size() > 1 && keys[0] == "commands") {
      if (keys[1] != "0") return {.file = scripts_.at(parse_integer(keys[1]).value() - 1).first};
      keys = keys.subspan(std::min<std::size_t>(3, keys.size()));
    }
    std::size_t row = keys.size() > 1 ? parse_integer(keys[1]).value_or(-1) : -1;
    for (const ItemTable& table : tables_) {
      if (row < table.rows()) return table.place(row, keys.subspan(2));
      row -= table.rows();
    }
    return {};
  }

  Problem placed(const Problem& problem) const {
    Problem found = source_of(problem.path);
    found.path = problem.path;
    found.message = problem.message;
    if (!problem.clashes_with.empty())
      found.message += "; the first is at " + source_of(problem.clashes_with).place();
    const bool is_listed_name =
        problem.path.ends_with("/category") || problem.path.ends_with("/slot");
    if (is_listed_name && problem.message.starts_with("there is no")) {
      found.message += adds_categories() ? " (and the project has no room for more)"
                                         : " (--add-categories adds it)";
    }
    return found;
  }

  Client& client_;
  const ImportOptions& options_;
  const Inventory inventory_;
  const bool is_first_;
  std::list<ItemTable> tables_;
  std::vector<std::pair<std::string, Script>> scripts_;
  std::optional<std::pair<std::string, Document>> project_;
  Problems problems_;
};

}  // namespace

Imported import_files(Client& client, const std::vector<fs::path>& files,
                      const ImportOptions& options) {
  return Import(client, options).run(files);
}

}  // namespace satchel
