#include "formats/tables/columns/column_survey.h"

#include "base/os/parallel.h"
#include "formats/tables/columns/cell_text.h"

namespace satchel::formats {
namespace {

bool has_leading_zero(std::string_view number) {
  return number.size() > 1 && number[0] == '0' && number[1] >= '0' && number[1] <= '9';
}

bool is_list_of_numbers(std::string_view text) {
  return text.find_first_not_of("0123456789,.- ") == std::string_view::npos &&
         text.find(',') != std::string_view::npos;
}

}  // namespace

void ColumnSurvey::add(const Cell& cell, std::size_t row) {
  if (cell.kind == Cell::Kind::fault) return faults.push_back(row);
  blanks += cell.kind == Cell::Kind::blank ? 1 : 0;
  if (!cell.is_filled() || (cell.kind == Cell::Kind::text && means_none(cell.text))) return;
  ++filled;
  if (cell.kind == Cell::Kind::typed) {
    add_typed(cell.value);
    if (!cell.value.is_text()) return;
    if (!first_word) first_word = row;
  } else if (cell.text.starts_with('{')) {
    ++objects;
  }
  const NumberStyle spelling =
      cell.kind == Cell::Kind::number ? NumberStyle::plain : number_style_of(cell.text);
  ++spellings.at(static_cast<std::size_t>(spelling));
  if (spelling != NumberStyle::not_a_number) {
    bits += cell.text == "0" || cell.text == "1" ? 1 : 0;
    has_stored_fractions |=
        cell.kind == Cell::Kind::number && cell.text.find('.') != std::string_view::npos;
    if (!first_code && has_leading_zero(cell.text)) first_code = row;
    return;
  }
  if (!first_word) first_word = row;
  // These counts matter only if every cell fits, so the tests stop after the first cell that does
  // not.
  if (booleans + bits + 1 == filled && read_boolean_word(cell.text)) ++booleans;
  if (structures + 1 == filled && json_in(cell.text)) ++structures;
  // A list of numbers cannot start with a letter, so most text needs no search.
  if (!first_code && !cell.text.empty() && cell.text.front() <= '9' &&
      is_list_of_numbers(cell.text))
    first_code = row;
}

void ColumnSurvey::add_typed(Value value) {
  ++typed;
  if (value.is_text()) {
    ++typed_texts;
  } else if (value.is_number()) {
    ++typed_numbers;
  } else if (value.kind() == Value::Kind::boolean) {
    ++typed_booleans;
    ++booleans;
  } else {
    ++structures;
    objects += value.is_map() ? 1 : 0;
    lists += value.is_list() ? 1 : 0;
  }
}

void ColumnSurvey::add(const ColumnSurvey& later) {
  for (const auto total :
       {&ColumnSurvey::filled, &ColumnSurvey::blanks, &ColumnSurvey::booleans, &ColumnSurvey::bits,
        &ColumnSurvey::objects, &ColumnSurvey::lists, &ColumnSurvey::structures,
        &ColumnSurvey::typed, &ColumnSurvey::typed_numbers, &ColumnSurvey::typed_booleans,
        &ColumnSurvey::typed_texts})
    this->*total += later.*total;
  for (std::size_t index = 0; index < spellings.size(); ++index)
    spellings.at(index) += later.spellings.at(index);
  has_stored_fractions |= later.has_stored_fractions;
  if (!first_word) first_word = later.first_word;
  if (!first_code) first_code = later.first_code;
  faults.insert(faults.end(), later.faults.begin(), later.faults.end());
}

bool ColumnSurvey::suits(const Outline& field) const {
  if (field.shape == Shape::map || field.shape == Shape::record) return objects > 0 || filled == 0;
  return filled == 0 || (typed < filled && field.shape == Shape::text) ||
         objects + (field.shape == Shape::list ? 0 : lists) < filled;
}

Shape ColumnSurvey::likely_shape() const {
  if (filled == 0) return Shape::text;
  if (typed == filled || structures == filled) return Shape::any;
  if (booleans > 0 && booleans + bits == filled) return Shape::boolean;
  const bool holds_codes = first_code && !has_stored_fractions;
  return is_mostly_numbers() && !holds_codes ? Shape::number : Shape::text;
}

bool ColumnSurvey::is_mostly_numbers() const {
  return filled > 0 && 2 * count(NumberStyle::not_a_number) <= filled;
}

std::vector<ColumnSurvey> survey(const Table& table) {
  constexpr std::size_t kRowsPerBlock = 2048;
  const std::size_t columns = table.headers.size();
  const Blocks rows{table.rows(), kRowsPerBlock};
  std::vector<std::vector<ColumnSurvey>> blocks(rows.count() + 1,
                                                std::vector<ColumnSurvey>(columns));
  rows.for_each([&](std::size_t block, std::size_t first, std::size_t last) {
    std::vector<Cell> cells(columns);
    for (std::size_t row = first; row < last; ++row) {
      table.read(row, cells);
      for (std::size_t column = 0; column < columns; ++column)
        blocks[block][column].add(cells[column], row);
    }
  });
  for (const std::vector<ColumnSurvey>& block : std::span(blocks).subspan(1)) {
    for (std::size_t column = 0; column < columns; ++column)
      blocks.front()[column].add(block[column]);
  }
  return std::move(blocks.front());
}

}  // namespace satchel::formats
