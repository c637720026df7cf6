#include "model/project/imported.h"

#include "base/json/json.h"
#include "base/text/text.h"
#include "model/edit/validator.h"
#include "model/project/provenance.h"

namespace satchel {
namespace {

std::vector<Source> all_sources(const Project& project) {
  std::vector<Source> sources;
  project.scan(kSources, [&](const Record& record) {
    sources.emplace_back(record);
    return true;
  });
  return sources;
}

void sort_without_repeats(std::vector<std::string>& keys) {
  if (!std::ranges::is_sorted(keys)) std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
}

// Resets one dotted field in records of one kind.
class FieldReset {
 public:
  FieldReset(const Field& field, std::string_view below) : field_(field) {
    // The keys of a map may have dots in them, so only a record's parts are split further.
    const bool is_map = field.type->outline.unwrapped().shape == Shape::map;
    const std::vector<std::string_view> keys = is_map ? std::vector{below} : split(below, ".");
    std::string patch;
    for (const std::string_view key : keys) patch += '{' + encode(key) + ':';
    patch.append("null").append(keys.size(), '}');
    if (!below.empty()) patch_ = parse_json(std::move(patch));
  }

  void apply(void* record, const void* blank) const {
    if (patch_.root().exists() && !field_.is_default_in(record)) {
      Problems of_required_parts;  // Those stay, and the row sets them again if it still can.
      field_.type->read(patch_.root(), field_.in(record),
                        {of_required_parts, Path(), field_.constraints, false});
      if (!is_empty_part(record)) return;
    }
    field_.type->assign(field_.in(record), field_.in(blank));
  }

 private:
  bool is_empty_part(const void* record) const {
    if (field_.type->outline.shape != Shape::optional) return false;
    std::string text;
    JsonWriter json(text);
    field_.type->write(field_.in(record), {json, true});
    return text == "{}";
  }

  const Field& field_;
  Document patch_;
};

std::vector<FieldReset> resets_for(const RecordKind& kind, const std::vector<std::string>& fields) {
  std::vector<FieldReset> resets;
  for (const std::string_view dotted : fields) {
    const std::string_view name = dotted.substr(0, dotted.find('.'));
    const Field* const field = kind.type().outline.field(name);
    if (field != nullptr && field != kind.fields().all().data())
      resets.emplace_back(*field, dotted.substr(std::min(name.size() + 1, dotted.size())));
  }
  return resets;
}

}  // namespace

ImportedRecords imported_records(const Project& project) {
  const std::vector<Source> sources = all_sources(project);
  // A file that the project knows has the last word on whether it still gives a record.
  std::set<std::string_view> lost;
  for (const Source& source : sources) {
    for (std::size_t index = 0; index < source.size(); ++index) {
      if (source[index].row == 0) lost.insert(source[index].key);
    }
  }
  ImportedRecords records;
  for (const Source& source : sources) {
    std::vector<std::string> fields = source.fields();
    sort_without_repeats(fields);
    std::vector<std::string>& keys = records[fields];
    for (std::size_t index = 0; index < source.size(); ++index) {
      const auto [key, row] = source[index];
      const bool is_given = source.file().empty() ? !lost.contains(key) : row != 0;
      if (is_given && !is_key_in(kObjects, key) && project.find_record(key) != nullptr)
        keys.emplace_back(key);
    }
  }
  for (auto& [fields, keys] : records) sort_without_repeats(keys);
  std::erase_if(records, [](const auto& group) { return group.second.empty(); });
  return records;
}

std::set<std::string> imported_keys(const Project& project) {
  std::set<std::string> all;
  for (const auto& [fields, keys] : imported_records(project)) all.insert(keys.begin(), keys.end());
  return all;
}

void add_imported_records(Project& project, const ImportedRecords& records) {
  for (auto [fields, keys] : records) {
    const std::string name = encode(fields);
    const Source::Heading heading{.sheet = name, .fields = fields};
    if (const Record* listed = project.find_record(Source::pack(heading, {}))) {
      const Source earlier(*listed);
      for (std::size_t index = 0; index < earlier.size(); ++index)
        keys.emplace_back(earlier[index].key);
    }
    sort_without_repeats(keys);
    std::vector<Source::Row> rows;
    rows.reserve(keys.size());
    for (const std::string& key : keys) rows.push_back({key, 1});
    project.put(Source::pack(heading, rows));
  }
}

void forget_imported_records(Project& project) {
  for (const Source& source : all_sources(project)) {
    if (source.file().empty()) project.erase(source.key());
  }
}

void reset_imported_fields(Project& project) {
  const Item blank = blank_item(project);
  for (const auto& [fields, keys] : imported_records(project)) {
    std::map<const RecordKind*, std::vector<FieldReset>> resets;
    for (const std::string& key : keys) {
      const RecordKind& kind = project.kinds().of(key);
      if (!resets.contains(&kind)) resets[&kind] = resets_for(kind, fields);
      const std::shared_ptr<void> defaults = is_key_in(kItems, key) ? nullptr : kind.create();
      const std::shared_ptr<void> record = kind.unpack(project.record_at(key));
      for (const FieldReset& reset : resets[&kind])
        reset.apply(record.get(), defaults ? defaults.get() : &blank);
      project.put(kind.pack(key, record.get()));
    }
  }
}

}  // namespace satchel
