#include "formats/xlsx/worksheet.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/number.h"
#include "base/text/text.h"
#include "formats/tables/columns/cell_numbers.h"
#include "formats/xlsx/sheet_xml.h"

namespace satchel::formats {
namespace {

constexpr std::size_t kMaxRows = 1 << 20;  // The format's own limit.
constexpr std::size_t kMaxCells = 64 << 20;

struct Address {
  std::size_t row = 0;
  std::size_t column = 0;

  static Address parse(std::string_view text) {
    const auto is_first_digit = [](char c) { return c >= '1' && c <= '9'; };
    const std::size_t digits = std::ranges::find_if(text, is_first_digit) - text.begin();
    const std::optional<std::size_t> column = column_index(text.substr(0, digits));
    const std::optional<std::int64_t> row = parse_integer(text.substr(digits));
    if (!column || !row) refuse_damaged_workbook(quote(text) + " is not a cell's address");
    return {static_cast<std::size_t>(*row - 1), *column};
  }
};

// Some rows' filled cells. Their text is in `grid`, unless it is a shared string.
struct Piece {
  struct Filled {
    Grid::Span span{};
    std::uint16_t column = 0;
    bool is_shared = false;
  };
  struct Row {
    std::optional<std::int64_t> number;
    std::size_t end = 0;
    bool is_hidden = false;
  };

  Grid grid;
  std::vector<Filled> cells;
  std::vector<Row> rows;
};

// If the workbook lacks the parts that tell pictures from errors, a formula's result is taken for
// an error, so that no error goes unreported.
bool is_picture(pugi::xml_node cell, const WorkbookParts& parts) {
  const std::size_t number = cell.attribute("vm").as_ullong();
  if (number == 0) return false;
  if (number <= parts.pictures.size()) return parts.pictures[number - 1];
  return xml::child(cell, "f").empty();
}

const NumberFormat& format_of(std::size_t style, const WorkbookParts& parts) {
  static const NumberFormat general;
  return style < parts.formats.size() ? parts.formats[style] : general;
}

// Appends the cell's text, and returns its kind.
Cell::Kind read_value(pugi::xml_node cell, std::string_view type, std::size_t style,
                      const WorkbookParts& parts, std::string& out) {
  const pugi::xml_node value = xml::child(cell, "v");
  const std::string_view text = value.child_value();
  if (type == "e" && text == "#VALUE!" && is_picture(cell, parts)) return Cell::Kind::blank;
  if (type == "inlineStr") {
    append_rich_text(xml::child(cell, "is"), out);
  } else if (text.empty() ||
             (parts.is_uncalculated && text == "0" && !xml::child(cell, "f").empty())) {
    if (!xml::child(cell, "f") || (type == "str" && !value.empty())) return Cell::Kind::blank;
    out += fmt::format("={}", xml::child(cell, "f").child_value());
    return Cell::Kind::fault;
  } else if (type == "b") {
    out += text == "0" || text == "false" ? "false" : "true";
  } else if (type.empty() || type == "n") {
    const std::optional<std::string> number = stored_number(trim(text));
    if (!number) refuse_damaged_workbook(quote(text) + " is not a number");
    const std::optional<std::string> shown =
        format_of(style, parts).text_of(*number, parts.counts_from_1904);
    out += shown ? *shown : *number;
    return shown ? Cell::Kind::text : Cell::Kind::number;
  } else if (type == "d") {
    const NumberFormat& format = format_of(style, parts);
    out += format.text_of_iso(trim(text), parts.counts_from_1904).value_or(std::string(text));
  } else {
    append_unescaped(text, out);
  }
  return type == "e" ? Cell::Kind::fault : Cell::Kind::text;
}

void read_row(pugi::xml_node row, const WorkbookParts& parts, Piece& piece) {
  std::size_t next_column = 0;
  for (const pugi::xml_node cell : row) {
    if (xml::local_name(cell.name()) != "c") continue;
    std::size_t column = next_column;
    std::size_t style = 0;
    std::string_view type;
    for (const pugi::xml_attribute attribute : cell.attributes()) {
      const std::string_view name = attribute.name();
      if (name == "r") column = Address::parse(attribute.value()).column;
      if (name == "s") style = parse_integer(attribute.value()).value_or(0);
      if (name == "t") type = attribute.value();
    }
    next_column = column + 1;

    Piece::Filled filled{.column = static_cast<std::uint16_t>(column), .is_shared = type == "s"};
    if (!filled.is_shared) {
      const std::size_t start = piece.grid.text.size();
      const Cell::Kind kind = read_value(cell, type, style, parts, piece.grid.text);
      filled.span = piece.grid.span_of(std::string_view(piece.grid.text).substr(start), kind);
    } else if (const std::string_view text = xml::child(cell, "v").child_value(); !text.empty()) {
      const std::size_t index = parse_integer(trim(text)).value_or(-1);
      if (index >= parts.strings.cells.size())
        refuse_damaged_workbook("a cell refers to a string that it lacks");
      filled.span = parts.strings.cells[index];
    }
    if (filled.span.size == 0) continue;
    if (column >= Table::kMaxColumns)
      throw Error(ErrorCode::too_large,
                  fmt::format("it has more than {}", counted(Table::kMaxColumns, "column")));
    piece.cells.push_back(filled);
  }
  piece.rows.push_back({parse_integer(row.attribute("r").value()), piece.cells.size(),
                        row.attribute("hidden").as_bool()});
}

struct MergedRange {
  Address first;
  Address last;
  Grid::Span value{};
};

std::set<std::size_t> hidden_columns(pugi::xml_node sheet) {
  std::set<std::size_t> hidden;
  std::size_t next = 1;  // The ranges are in order, and are numbered from 1.
  for (const pugi::xml_node range : xml::child(sheet, "cols")) {
    if (!range.attribute("hidden").as_bool()) continue;
    const std::size_t last =
        std::min<std::size_t>(range.attribute("max").as_uint(), Table::kMaxColumns);
    next = std::max<std::size_t>(next, range.attribute("min").as_uint());
    for (; next <= last; ++next) hidden.insert(next - 1);
  }
  return hidden;
}

std::vector<MergedRange> merged_ranges(pugi::xml_node sheet) {
  std::vector<MergedRange> ranges;
  for (const pugi::xml_node node : xml::child(sheet, "mergeCells")) {
    const std::vector<std::string_view> corners = split(node.attribute("ref").value(), ":");
    if (corners.size() == 2)
      ranges.push_back({Address::parse(corners[0]), Address::parse(corners[1])});
  }
  std::ranges::sort(ranges, std::greater(),
                    [](const MergedRange& range) { return range.first.row; });
  return ranges;
}

// Builds the grid row by row, and gives every cell of a merged range the value of its first.
class Assembler {
 public:
  Assembler(Grid& grid, std::vector<MergedRange> ranges)
      : grid_(grid), waiting_(std::move(ranges)) {}

  void put(std::size_t column, Grid::Span span) {
    const std::size_t at = grid_.row_starts.back() + column;
    if (at >= kMaxCells)
      throw Error(ErrorCode::too_large,
                  fmt::format("a sheet has more than {}", counted(kMaxCells, "cell")));
    if (at >= grid_.cells.size()) grid_.cells.resize(at + 1);
    grid_.cells[at] = span;
  }

  void end_row() {
    const std::size_t row = grid_.rows();
    std::erase_if(open_, [&](const MergedRange& range) { return range.last.row < row; });
    for (; !waiting_.empty() && waiting_.back().first.row <= row; waiting_.pop_back())
      open(waiting_.back());
    for (const MergedRange& range : open_) {
      for (std::size_t column = range.first.column;
           column <= std::min(range.last.column, Table::kMaxColumns - 1); ++column)
        put(column, range.value);
    }
    grid_.end_row();
  }

 private:
  void open(MergedRange range) {
    const std::span<const Grid::Span> row = std::span(grid_.cells).subspan(grid_.row_starts.back());
    const auto is_filled = [](Grid::Span span) { return span.size != 0; };
    if (range.first.column >= row.size() || !is_filled(row[range.first.column])) return;
    if (open_.size() == Table::kMaxColumns) refuse_damaged_workbook("its merged ranges overlap");
    range.value = row[range.first.column];
    if (open_.empty() && range.last.column > range.first.column &&
        std::ranges::count_if(row, is_filled) == 1) {
      grid_.banners.insert(grid_.rows());
    } else {
      open_.push_back(range);
    }
  }

  Grid& grid_;
  std::vector<MergedRange> waiting_;  // In reverse order, so that the next one is at the back.
  std::vector<MergedRange> open_;
};

}  // namespace

Grid read_shared_strings(std::string xml) {
  Grid all;
  const auto read = [](pugi::xml_node item, Grid& piece) {
    const std::size_t start = piece.text.size();
    append_rich_text(item, piece.text);
    piece.cells.push_back(
        piece.span_of(std::string_view(piece.text).substr(start), Cell::Kind::text));
  };
  LongList strings(std::move(xml), "sst", "si");
  for (const Grid& piece : strings.read_in_pieces<Grid>(read)) {
    for (Grid::Span span : piece.cells) {
      span.start += static_cast<std::uint32_t>(all.text.size());
      all.cells.push_back(span);
    }
    all.text += piece.text;
  }
  return all;
}

Grid read_worksheet(std::string xml, const std::string& name, const WorkbookParts& parts) {
  LongList rows(std::move(xml), "sheetData", "row");
  Grid grid{
      .text = parts.strings.text, .sheet = name, .hidden_columns = hidden_columns(rows.rest())};
  Assembler assembler(grid, merged_ranges(rows.rest()));
  const auto read = [&](pugi::xml_node row, Piece& piece) { read_row(row, parts, piece); };
  for (const Piece& piece : rows.read_in_pieces<Piece>(read)) {
    std::size_t next = 0;
    for (const auto& [number, end, is_hidden] : piece.rows) {
      const std::size_t row = number ? *number - 1 : grid.rows();
      if (row < grid.rows() || row >= kMaxRows)
        refuse_damaged_workbook("its rows are out of order");
      while (grid.rows() < row) assembler.end_row();
      if (is_hidden) grid.hidden_rows.insert(row);
      for (; next < end; ++next) {
        auto [span, column, is_shared] = piece.cells[next];
        if (!is_shared) span.start += static_cast<std::uint32_t>(grid.text.size());
        assembler.put(column, span);
      }
      assembler.end_row();
    }
    grid.text += piece.grid.text;
  }
  // An XML character reference can name any number, so the text may not be valid UTF-8.
  if (!is_utf8(grid.text)) refuse_damaged_workbook("a cell is not UTF-8");
  return grid;
}

}  // namespace satchel::formats
