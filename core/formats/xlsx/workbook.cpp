#include "formats/xlsx/workbook.h"

#include <fmt/format.h>

#include "base/os/files.h"
#include "base/text/number.h"
#include "base/text/text.h"
#include "formats/names.h"
#include "formats/tables/rows/row_kinds.h"
#include "formats/tables/sheets/layout.h"
#include "formats/tables/sheets/sheet_table.h"
#include "formats/xlsx/rich_values.h"
#include "formats/xlsx/worksheet.h"
#include "formats/xlsx/zip.h"
#include "formats/xml.h"

namespace satchel::formats {
namespace {

struct SheetPart : SheetName {
  std::string part;
};

class Workbook {
 public:
  explicit Workbook(std::string_view bytes) : zip_(bytes) {
    const std::string main = part_of_type(links_from(""), "/officeDocument");
    const pugi::xml_document book = parse(main);
    const Map<Link> links = links_from(main);
    const std::string_view epoch =
        xml::attribute(xml::child(book.document_element(), "workbookPr"), "date1904");
    parts_.counts_from_1904 = epoch == "1" || epoch == "true";
    parts_.is_uncalculated =
        xml::child(book.document_element(), "calcPr").attribute("fullCalcOnLoad").as_bool();
    for (const pugi::xml_node sheet : xml::child(book.document_element(), "sheets")) {
      const auto link = links.find(xml::attribute(sheet, "id"));
      if (link == links.end() || !link->second.type.ends_with("/worksheet")) continue;
      const bool is_hidden = xml::attribute(sheet, "state").ends_with("idden");
      sheets_.push_back(
          {{repair_utf8(sheet.attribute("name").value()), is_hidden}, link->second.part});
    }
    if (auto strings = zip_.read(part_of_type(links, "/sharedStrings")))
      parts_.strings = read_shared_strings(std::move(*strings));
    if (const std::string styles = part_of_type(links, "/styles"); !styles.empty())
      read_formats(parse(styles).document_element());
    read_pictures(links);
  }

  const std::vector<SheetPart>& sheets() const { return sheets_; }
  Grid read(const SheetPart& sheet) {
    return read_worksheet(required(sheet.part), sheet.name, parts_);
  }

 private:
  struct Link {
    std::string type;
    std::string part;
  };

  std::string required(const std::string& part) {
    if (std::optional<std::string> bytes = zip_.read(part)) return std::move(*bytes);
    throw Error(
        ErrorCode::invalid,
        fmt::format("this is not an .xlsx workbook: it has no part {}; save it again as .xlsx",
                    quote(part)));
  }

  pugi::xml_document parse(const std::string& part) {
    return xml::parse(required(part), "its part " + quote(part));
  }

  Map<Link> links_from(const fs::path& part) {
    Map<Link> links;
    const pugi::xml_document list =
        parse((part.parent_path() / "_rels" / part.filename()).string() + ".rels");
    for (const pugi::xml_node link : list.document_element()) {
      const fs::path target =
          ("/" / part.parent_path() / link.attribute("Target").value()).lexically_normal();
      links[link.attribute("Id").value()] = {link.attribute("Type").value(),
                                             target.relative_path().string()};
    }
    return links;
  }

  static std::string part_of_type(const Map<Link>& links, std::string_view type) {
    const auto found = std::ranges::find_if(
        links, [&](const auto& link) { return link.second.type.ends_with(type); });
    return found == links.end() ? "" : found->second.part;
  }

  void read_formats(pugi::xml_node styles) {
    std::map<int, NumberFormat> custom;
    for (const pugi::xml_node format : xml::child(styles, "numFmts"))
      custom[format.attribute("numFmtId").as_int()] =
          NumberFormat::parse(format.attribute("formatCode").value());
    for (const pugi::xml_node style : xml::child(styles, "cellXfs")) {
      const int id = style.attribute("numFmtId").as_int();
      parts_.formats.push_back(custom.contains(id) ? custom[id] : NumberFormat::built_in(id));
    }
  }

  void read_pictures(const Map<Link>& links) {
    const std::string metadata = part_of_type(links, "/sheetMetadata");
    const std::string values = part_of_type(links, "/rdRichValue");
    const std::string structures = part_of_type(links, "/rdRichValueStructure");
    if (metadata.empty() || values.empty() || structures.empty()) return;
    parts_.pictures =
        find_pictures(parse(metadata).document_element(), parse(values).document_element(),
                      parse(structures).document_element());
  }

  Zip zip_;
  std::vector<SheetPart> sheets_;
  WorkbookParts parts_;
};

using Tables = std::vector<std::unique_ptr<Table>>;

const SheetPart& find_sheet(const Workbook& workbook, const std::string& name) {
  std::vector<std::string_view> names;
  for (const SheetPart& sheet : workbook.sheets()) {
    if (folded(trim(sheet.name)) == folded(trim(name))) return sheet;
    names.emplace_back(sheet.name);
  }
  throw Error(ErrorCode::invalid, fmt::format("it has no sheet {}; its sheets are {}", quote(name),
                                              fmt::join(names, ", ")));
}

// Reads the visible sheets whose headers are recognised. If there are none, it reads the first
// sheet that is not empty, so that the errors say what is missing.
Tables recognised_tables(Workbook& workbook, const TableRules& rules) {
  Tables tables;
  std::optional<Grid> first;
  for (const SheetPart& sheet : workbook.sheets()) {
    Grid grid = sheet.is_hidden ? Grid() : workbook.read(sheet);
    if (grid.cells.empty()) continue;
    if (find_layout(grid, rules).is_recognised) {
      tables.push_back(read_sheet_table(std::move(grid), rules));
    } else if (!first) {
      first = std::move(grid);
    }
  }
  if (tables.empty()) tables.push_back(read_sheet_table(std::move(first).value_or(Grid()), rules));
  return tables;
}

// If several sheets could hold one kind of record, this keeps the one that is named after the kind.
// The headers cannot decide, because monsters have ids and names too.
void keep_one_of(RowKind kind, Tables& tables) {
  std::vector<std::string> rivals;
  for (const auto& table : tables) {
    if (kind_of(table->headers) == kind) rivals.push_back(table->sheet);
  }
  if (rivals.size() < 2) return;
  const auto chosen = std::ranges::find_if(
      rivals, [&](const std::string& name) { return equal_ignoring_case(name, name_of(kind)); });
  if (chosen == rivals.end()) {
    throw Error(
        ErrorCode::invalid,
        fmt::format(
            "the sheets {} could each hold {}; choose with --sheet NAME, or --sheet '*' for all",
            fmt::join(rivals, ", "), name_of(kind)));
  }
  rivals.erase(chosen);
  std::erase_if(tables,
                [&](const auto& table) { return std::ranges::count(rivals, table->sheet) != 0; });
}

}  // namespace

FileTables read_workbook_tables(std::string_view bytes, const TableRules& rules) {
  Workbook workbook(bytes);
  std::vector<SheetName> sheets(workbook.sheets().begin(), workbook.sheets().end());
  FileTables found;
  for (const SheetName& sheet : sheets) found.all_sheets.push_back(sheet.name);
  found.note_unused = [all = std::move(sheets)](const UsedParts& used) {
    return unused_sheets(all, used.sheets);
  };
  if (!rules.sheet.empty() && rules.sheet.front() != "*") {
    for (const std::string& name : rules.sheet)
      found.tables.push_back(read_sheet_table(workbook.read(find_sheet(workbook, name)), rules));
    return found;
  }
  found.tables = recognised_tables(workbook, rules);
  if (rules.sheet.empty()) {
    for (const RowKind kind : {RowKind::items, RowKind::recipes, RowKind::loot})
      keep_one_of(kind, found.tables);
  }
  return found;
}

}  // namespace satchel::formats
