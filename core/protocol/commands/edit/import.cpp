#include "protocol/commands/edit/import.h"

#include <fmt/format.h>

#include "model/edit/spelling.h"
#include "model/project/labels.h"
#include "protocol/dispatch/command.h"
#include "script/engine.h"

namespace satchel::protocol {
namespace {

struct GivenRow {
  Record record;
  std::size_t part;
  std::size_t index;  // Among the part's records.
};

bool any_gives(const std::vector<Source>& sources, std::string_view key) {
  return std::ranges::any_of(sources, [&](const Source& source) {
    return source.find(key).value_or(Source::Row()).row != 0;
  });
}

Map<std::set<std::string>> files_by_import(const Project& project) {
  Map<std::set<std::string>> files;
  for (const Source& source : sources_of(project))
    files[std::string(source.import())].emplace(source.file());
  return files;
}

class ImportApplier {
 public:
  ImportApplier(Draft& draft, const ImportParams& params)
      : draft_(draft), params_(params), before_(draft.project()), lists_(params.parts.size()) {}

  ImportResult run() {
    if (params_.add_categories) draft_.adopt_unknown_names();
    for (std::size_t part = 0; part < params_.parts.size(); ++part) put(part);
    refuse_repeats();
    record_sources();
    remove_lost_objects();
    if (params_.prune) prune();
    draft_.settle();
    record_import();
    report();
    return std::move(result_);
  }

 private:
  std::string pointer_to(const GivenRow& row) const {
    return fmt::format("/parts/{}/{}/{}/id", row.part, lists_[row.part], row.index);
  }

  // An item is merged onto the one that is there. Everything else is given whole.
  void put(std::size_t index) {
    const ImportPart& part = params_.parts[index];
    const Path parts("parts");
    const Path path(parts, index);
    Mode mode = Mode::upsert;
    if (!part.merge && params_.mode == ImportMode::create) mode = Mode::create;
    if (!part.merge && params_.mode == ImportMode::update) mode = Mode::update;
    std::vector<Draft::Staged> made;
    const auto& kinds = Kinds::built_in()->listed();
    for (std::size_t at = 0; at < kinds.size(); ++at) {
      const Sequence<Value>& patches = part.lists.at(at);
      if (patches.size == 0) continue;
      if (!made.empty())
        throw error_at(ErrorCode::invalid, path.pointer(), "a part holds one kind of record");
      const RecordKind& kind = *kinds[at];
      lists_[index] = kind.names().section;
      const Path list(path, lists_[index]);
      const Draft::PathOf path_of = [&](std::size_t row) { return Path(list, row); };
      const Onto onto = &kind.domain() == &kItems ? Onto::existing : Onto::blank;
      made = draft_
                 .upsert_each(kind.domain(), respelt(draft_.project(), patches, kind.type()),
                              path_of, mode, onto)
                 .records;
      if (&kind.domain() != &kScripts) continue;
      for (const Draft::Staged& one : made) script::check_syntax(unpack<Script>(one.record), path);
    }

    const std::ptrdiff_t earlier = std::ssize(given_);
    if (given_.empty()) given_.reserve(made.size());
    for (Draft::Staged& one : made) given_.push_back({std::move(one.record), index, one.index});
    std::inplace_merge(
        given_.begin(), given_.begin() + earlier, given_.end(),
        [](const GivenRow& left, const GivenRow& right) { return left.record < right.record; });
  }

  // Refuses an id that two parts give. One that is repeated within a part has already been
  // reported.
  void refuse_repeats() {
    for (std::size_t at = 1; at < given_.size(); ++at) {
      const GivenRow& first = given_[at - 1];
      const GivenRow& next = given_[at];
      if (first.part == next.part || first.record < next.record || params_.parts[next.part].merge)
        continue;
      draft_.problems().push_back(
          {.path = pointer_to(next),
           .message = label_of(next.record.key()) + " is in two tables (--merge joins their rows)",
           .clashes_with = pointer_to(first)});
    }
  }

  bool is_given(std::string_view key) const {
    return std::ranges::binary_search(given_, key, {},
                                      [](const GivenRow& row) { return row.record.key(); });
  }

  // Finds the part that replaces a source of an earlier import. That is the part for the same sheet
  // or, if the sheet or its whole file has gone, any part.
  std::optional<std::size_t> heir_of(const Source& source) const {
    std::optional<std::size_t> heir;
    if (!params_.parts.empty() && std::ranges::count(params_.gone, source.file()) != 0) heir = 0;
    for (std::size_t index = 0; index < params_.parts.size(); ++index) {
      const ImportPart& part = params_.parts[index];
      if (part.source != source.file()) continue;
      if (part.sheet == source.sheet()) return index;
      if (!heir && !part.all_sheets.empty() &&
          std::ranges::count(part.all_sheets, source.sheet()) == 0)
        heir = index;
    }
    return heir;
  }

  void record_sources() {
    std::vector<std::vector<Source::Row>> rows(params_.parts.size());
    for (std::size_t part = 0; part < rows.size(); ++part)
      rows[part].reserve(params_.parts[part].rows.size());
    for (const auto& [record, part, index] : given_) {
      const std::vector<std::int64_t>& numbers = params_.parts[part].rows;
      rows[part].push_back({record.key(), index < numbers.size()
                                              ? numbers[index]
                                              : static_cast<std::int64_t>(index) + 1});
    }
    const std::vector<Source> old = sources_of(before_);
    std::vector<Source> untouched;
    std::ranges::copy_if(old, std::back_inserter(untouched),
                         [&](const Source& source) { return !heir_of(source); });
    for (const Source& source : old) {
      const std::optional<std::size_t> heir = heir_of(source);
      if (!heir) continue;
      draft_.provenance().erase(source.key());
      const std::ptrdiff_t present = std::ssize(rows[*heir]);
      for (std::size_t at = 0; at < source.size(); ++at) {
        if (stays_without_row(source, source[at].key, *heir, untouched))
          rows[*heir].push_back({source[at].key, 0});
      }
      std::ranges::inplace_merge(rows[*heir], rows[*heir].begin() + present, {}, &Source::Row::key);
    }
    const std::string import = params_.import ? params_.import->id : "";
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const ImportPart& part = params_.parts[index];
      draft_.provenance().put(
          Source::pack({part.source, part.sheet, part.digest, import, part.columns}, rows[index]));
    }
  }

  // An import is remembered for as long as any of its sources is.
  void record_import() {
    const Map<std::set<std::string>> had = files_by_import(before_);
    const Map<std::set<std::string>> has = files_by_import(draft_.project());
    std::int64_t last = 0;
    before_.for_each<PastImport>([&](PastImport past) {
      last = std::max(last, past.order);
      draft_.provenance().erase(key_of(past));
      if (!has.contains(past.id) || !had.contains(past.id)) return;
      // This import has taken the file over, so the earlier one must not count it as changed.
      for (const std::string& file : had.at(past.id)) {
        if (params_.import && params_.import->inputs.contains(file) &&
            !has.at(past.id).contains(file))
          past.inputs[file] = params_.import->inputs.at(file);
      }
      draft_.provenance().put(pack(past));
    });
    if (!params_.import || !has.contains(params_.import->id)) return;
    PastImport import = *params_.import;
    const std::optional<PastImport> same = before_.find<PastImport>(import.id);
    import.order = same && draft_.project().hash() == before_.hash() ? same->order : last + 1;
    draft_.provenance().put(pack(import));
  }

  // Decides what becomes of a record that a source gave before. Returns true if its row has gone
  // but the record stays.
  bool stays_without_row(const Source& source, std::string_view key, std::size_t heir,
                         const std::vector<Source>& others) {
    if (is_given(key) || draft_.project().find_record(key) == nullptr || any_gives(others, key))
      return false;
    // A wall that lingered after its level lost it would be wrong in any mode.
    if (params_.mode == ImportMode::replace || key.front() == kObjects.tag) {
      remove(key, heir);
      return false;
    }
    result_.vanished.push_back(
        {std::string(noun_in(key)), id_in(key), Fate::kept,
         SourcePlace{std::string(source.file()), std::string(source.sheet())}});
    return true;
  }

  void remove(std::string_view key, std::size_t part) {
    removed_.push_back(*draft_.project().find_record(key));
    draft_.remove(key, Path(Path("parts"), part));
  }

  // A fresh checkout knows no sources, but a level's objects can be told by their ids.
  void remove_lost_objects() {
    Map<std::size_t> scenes;
    for (std::size_t index = 0; index < params_.parts.size(); ++index) {
      if (params_.parts[index].scene) scenes.emplace(*params_.parts[index].scene, index);
    }
    if (scenes.empty()) return;
    const Project now = draft_.project();
    now.scan(
        kObjects,
        [&](const Record& record) {
          if (!is_level_object(object_id(record.key()))) return false;
          const auto scene = is_given(record.key())
                                 ? scenes.end()
                                 : scenes.find(unpack<SceneObject>(record).scene);
          if (scene != scenes.end()) remove(record.key(), scene->second);
          return true;
        },
        object_key(kFirstLevelObjectId - 1));
  }

  void prune() {
    const Project now = draft_.project();
    const std::vector<Source> sources = sources_of(now);
    for (const auto& kind : now.kinds().listed()) {
      const Domain* const domain = &kind->domain();
      const auto given = std::ranges::find(
          given_, domain->tag, [](const GivenRow& row) { return row.record.key().front(); });
      // Each script is a file of its own, so importing one says nothing about the others.
      if (given == given_.end() || domain == &kScripts) continue;
      now.scan(*domain, [&](const Record& record) {
        const bool is_placed_by_hand =
            domain == &kObjects && !is_level_object(object_id(record.key()));
        if (!is_placed_by_hand && !is_given(record.key()) && !any_gives(sources, record.key()))
          remove(record.key(), given->part);
        return true;
      });
    }
  }

  void report() {
    result_.note_added_names(before_.inventory(), draft_.project().inventory());
    for (std::size_t at = 0; at < given_.size(); ++at) {
      const Record& record = given_[at].record;
      if (at + 1 < given_.size() && !(record < given_[at + 1].record))
        continue;  // The last is the merged one.
      const Record* old = before_.find_record(record);
      report({old != nullptr ? *old : Record(), record});
    }
    for (const Record& record : removed_) report({record, {}});
  }

  void report(const Change& change) {
    if (before_.count(kOriginals) > 0) forget_original(draft_.provenance(), change.key());
    result_.count(change);
    if (change.before.bytes() == change.after.bytes()) return;
    const Project& with_sources = change.after ? draft_.project() : before_;
    if (params_.explain) result_.changes.push_back(note_of(change, with_sources));
    if (std::vector<FieldChange> lost = hand_edits_lost(change); !lost.empty()) {
      result_.overwritten.push_back(note_of(change, with_sources));
      result_.overwritten.back().fields = std::move(lost);
    }
  }

  std::vector<FieldChange> hand_edits_lost(const Change& change) const {
    std::optional<Change> by_hand = hand_edit_of(before_, change.key());
    if (change.before && !source_of(before_, change.key())) by_hand = Change{{}, change.before};
    return by_hand ? overwritten_fields(*by_hand, change, before_.kinds())
                   : std::vector<FieldChange>();
  }

  Draft& draft_;
  const ImportParams& params_;
  const Project before_;
  std::vector<std::string_view> lists_;  // Which list each part fills.
  std::vector<GivenRow> given_;          // In key order, and then in that of the parts.
  std::vector<Record> removed_;
  ImportResult result_;
};

}  // namespace

ImportResult apply_import(Draft& draft, const ImportParams& params) {
  return ImportApplier(draft, params).run();
}

RecordNote note_of(const Change& change, const Project& with_sources) {
  const Fate outcome = !change.before ? Fate::created
                       : change.after ? Fate::updated
                                      : Fate::removed;
  return {std::string(noun_in(change.key())),
          id_in(change.key()),
          outcome,
          source_of(with_sources, change.key()),
          outcome == Fate::updated ? field_changes(change, with_sources.kinds())
                                   : std::vector<FieldChange>(),
          describe_object(change.after ? change.after : change.before)};
}

Sequence<Value>& ImportPart::list_for(const Domain& domain) {
  const auto& kinds = Kinds::built_in()->listed();
  const auto kind =
      std::ranges::find(kinds, &domain, [](const auto& one) { return &one->domain(); });
  return lists.at(kind - kinds.begin());
}

void ImportPart::describe(Fields<ImportPart>& fields) {
  fields
      .add("source", &ImportPart::source,
           "A name for where these records came from; it is never opened")
      .required()
      .name(4096);
  fields.add("sheet", &ImportPart::sheet, "Which of the source's tables or levels this is");
  fields.add("all_sheets", &ImportPart::all_sheets,
             "Every sheet that the source has now, so that one that went is noticed");
  fields.add("digest", &ImportPart::digest, "Anything that changes when the source does");
  fields.add("columns", &ImportPart::columns, "The dotted fields that it has columns for");
  fields.add("merge", &ImportPart::merge, "Its items may add to those of earlier parts");
  fields.add("scene", &ImportPart::scene,
             "Level objects in this scene that no part gives are removed");
  fields.add("rows", &ImportPart::rows, "The row of each record; 1, 2, 3 and so on if left out")
      .at_least(1)
      .max_count(kMaxBatch);
  std::size_t index = 0;
  for (const auto& kind : Kinds::built_in()->listed()) {
    const bool is_merged = &kind->domain() == &kItems;
    fields
        .add_element(kind->names().section, &ImportPart::lists, index++, kind->patch_list_type(),
                     is_merged ? "Each is merged onto the item with its id" : "Each is whole")
        .max_count(kMaxBatch);
  }
}

void ImportParams::describe(Fields<ImportParams>& fields) {
  fields.add("parts", &ImportParams::parts, "Each holds one kind of record").required();
  fields.add("mode", &ImportParams::mode,
             "create and update refuse ids that do or do not exist; replace removes what a source "
             "has lost");
  fields.add("add_categories", &ImportParams::add_categories,
             "Add unknown categories and slots, instead of refusing");
  fields.add("prune", &ImportParams::prune,
             "Also remove the items, recipes, loot tables and level objects that no source gives, "
             "of the kinds that the parts hold");
  fields.add("gone", &ImportParams::gone,
             "Sources that now give nothing, as if they had lost every row");
  fields.add("import", &ImportParams::import,
             "How the parts were read, so that a client can read them again");
  fields.add("explain", &ImportParams::explain, "List every change, field by field");
}

void RecordNote::describe(Fields<RecordNote>& fields) {
  fields.add("kind", &RecordNote::kind, "item, recipe, loot table, object or script");
  fields.add("id", &RecordNote::id, "Of the record");
  fields.add("outcome", &RecordNote::outcome, "What became of it");
  fields.add("source", &RecordNote::source, "Where it came from").omit_default();
  fields.add("fields", &RecordNote::fields, "The values that changed").omit_default();
  fields
      .add("description", &RecordNote::description,
           "Of an object: its name or place, and its scene")
      .omit_default();
}

Commands import_commands() {
  return {command<apply_import>(
      "import.apply", "Put in records that were read from files, and remember where each came from",
      R"({"parts": [{"source": "items.csv", "rows": [2], "items": [{"id": "herb", "value": 3}]}], "mode": "replace"})")};
}

}  // namespace satchel::protocol
