#include "model/project/project_file.h"

#include <fmt/format.h>

#include "base/text/number.h"
#include "base/text/text.h"

#include <utility>

namespace satchel {
namespace {

// Commas get lines of their own. Git then sees an unchanged line between any two records, so
// edits to neighbours merge, and adding a record never touches the one before.
void append_section(const RecordKind& kind, const Project& project, std::string& out) {
  if (kind.names().omit_empty_section && project.count(kind.domain()) == 0) return;
  out += fmt::format(",\n\n{}: [", encode(kind.names().section));
  std::string_view separator = "\n";
  project.scan(kind.domain(), [&](const Record& record) {
    out += std::exchange(separator, "\n,\n");
    JsonWriter json(out);
    kind.fields().write(kind.unpack(record).get(), {json, true});
    return true;
  });
  out += "\n]";
}

struct ImportedGroup {
  std::vector<std::string> fields;
  std::vector<std::string> records;

  static void describe(Fields<ImportedGroup>& table) {
    table.add("fields", &ImportedGroup::fields, "Those that their table had columns for");
    table.add("records", &ImportedGroup::records, "Such as item:herb").any_count();
  }
};

void append_imported(const Project& project, std::string& out) {
  const ImportedRecords groups = imported_records(project);
  if (groups.empty()) return;
  out += ",\n\n\"imported\": [";
  std::string_view between_groups = "\n";
  for (const auto& [fields, keys] : groups) {
    out += fmt::format(R"({}{{"fields": {}, "records": [)", std::exchange(between_groups, "\n,\n"),
                       encode(fields));
    std::string_view separator = "\n";
    for (const std::string& key : keys) {
      out += std::exchange(separator, "\n,\n");
      JsonWriter(out).text(qualified_id(key));
    }
    out += "\n]}";
  }
  out += "\n]";
}

RuntimeFields fields_of_export(const Kinds& kinds) {
  RuntimeFields fields;
  fields.add<std::int64_t>(std::string(ProjectFile::kFormatKey), "The version of this format")
      .required()
      .at_least(1);
  fields.add<Patch<Inventory>>("inventory", "Inventory settings");
  fields.add<Patch<Rules>>("rules", "Rules; those left out come from the profile");
  for (const auto& kind : kinds.listed()) {
    const KindNames& names = kind->names();
    FieldOptions section = fields.add<Sequence<Value>>(
        std::string(names.section), std::string(names.description), kind->patch_list_type());
    section.any_count();
    if (names.omit_empty_section) section.omit_default();
  }
  fields
      .add<std::vector<ImportedGroup>>("imported",
                                       "What came from tables and scripts; under a manifest, what "
                                       "no file gives any longer is gone")
      .omit_default();
  return fields;
}

// An export, split into its sections.
class ExportSections {
 public:
  ExportSections(Value document, const Kinds& kinds, const Path& path)
      : fields_(fields_of_export(kinds)), sections_(fields_.create()) {
    Problems problems;
    if (document.exists()) fields_.read(document, sections_.get(), {problems, path});
    throw_if_any(problems);
  }

  // T is the type that fields_of_export gives this section.
  template <class T>
  const T& get(std::string_view name) const {
    const Field& field = *std::ranges::find(fields_.all(), name, &Field::name);
    return *static_cast<const T*>(field.in(sections_.get()));
  }

 private:
  const RuntimeFields fields_;
  const std::shared_ptr<void> sections_;
};

void put_settings(const ExportSections& sections, Draft& draft, const Path& path) {
  // The rules are read twice, because their profile says what the others default to.
  const auto& rules = sections.get<Patch<Rules>>("rules");
  const Path rules_path(path, "rules");
  Rules as_written;
  Problems reported_below;
  rules.apply(as_written, {reported_below, rules_path});
  const Rules profile = Rules::of(as_written.profile);
  Rules new_rules = profile;
  rules.apply(new_rules, {draft.problems(), rules_path, kUnconstrained, true, &profile});
  draft.put(new_rules, rules_path);

  const Path inventory_path(path, "inventory");
  Inventory inventory{.key = std::string(inventory_key_of(profile.profile))};
  sections.get<Patch<Inventory>>("inventory").apply(inventory, {draft.problems(), inventory_path});
  draft.put(inventory, inventory_path);
}

void put_imported(const ExportSections& sections, Draft& draft, const Path& path) {
  ImportedRecords imported;
  for (const auto& [fields, records] : sections.get<std::vector<ImportedGroup>>("imported")) {
    std::vector<std::string>& keys = imported[fields];
    for (const std::string& entry : records) {
      if (std::optional<std::string> key = key_from_qualified_id(entry)) {
        keys.push_back(std::move(*key));
      } else {
        draft.problems().push_back(
            {Path(path, "imported").pointer(),
             "a record here is a kind and an id, such as item:herb, not " + quote(entry)});
      }
    }
  }
  draft.set_imported(imported);
}

}  // namespace

Outline Codec<ProjectFile>::outline() {
  static const RuntimeFields fields = fields_of_export(*Kinds::built_in());
  return {.shape = Shape::record, .fields = fields.all()};
}

void ProjectFile::replace(Draft& draft, const Path& path) const {
  // This comes first, since a later format may well have sections that this one lacks.
  if (const std::int64_t format = parse_integer(document[kFormatKey].text()).value_or(0);
      format > kFormat) {
    throw error_at(ErrorCode::invalid, Path(path, kFormatKey).pointer(),
                   fmt::format("this project has format {}, and this Satchel reads up to {}; "
                               "upgrade Satchel",
                               format, kFormat));
  }
  draft.clear();
  const Kinds& kinds = draft.project().kinds();
  const ExportSections sections(document, kinds, path);
  put_settings(sections, draft, path);
  for (const auto& kind : kinds.listed()) {
    const std::string_view section = kind->names().section;
    draft.upsert_all(kind->domain(), sections.get<Sequence<Value>>(section), Path(path, section));
  }
  put_imported(sections, draft, path);
}

bool looks_like_a_project(std::string_view text) {
  return trim(without_byte_order_mark(text)).starts_with('{') &&
         text.find("\"satchel\":") != std::string_view::npos;
}

Project read_project(Value document, std::shared_ptr<const Kinds> kinds) {
  Draft draft{Project(std::move(kinds))};
  decode<ProjectFile>(document).replace(draft, Path());
  draft.settle();
  return draft.project();
}

std::string write_project(const Project& project) {
  std::string out =
      fmt::format("{{\n\"{}\": {},\n\n\"inventory\": {},\n\n\"rules\": {}", ProjectFile::kFormatKey,
                  ProjectFile::kFormat, encode(project.inventory()), encode(project.rules()));
  for (const auto& kind : project.kinds().listed()) append_section(*kind, project, out);
  append_imported(project, out);
  return out += "\n}\n";
}

}  // namespace satchel
