#include "formats/tables/columns/cell_values.h"

#include <fmt/format.h>

#include "base/text/number.h"
#include "base/text/text.h"
#include "formats/names.h"
#include "formats/tables/columns/cell_numbers.h"
#include "formats/tables/columns/cell_text.h"

namespace satchel::formats {
namespace {

using Kind = Value::Kind;

std::optional<std::string> number_in(const Column& column, std::string_view text) {
  return read_number(
      text, column.decimal.value_or(number_style_of(text) == NumberStyle::comma ? ',' : '.'));
}

// The patch also removes the keys that the object no longer has.
void write_whole(std::string_view key, Value value, Value current, Document& row) {
  if (!value.is_map() || !current.is_map()) return row.add(key, value);
  row.open(Kind::map, key);
  for (const Value member : value) write_whole(member.key(), member, current[member.key()], row);
  for (const Value old : current) {
    if (!value[old.key()].exists()) row.add(Kind::null, old.key(), {});
  }
  row.close();
}

Value first_of(Value map, std::initializer_list<std::string_view> keys) {
  const auto* const found =
      std::ranges::find_if(keys, [&](std::string_view key) { return map[key].exists(); });
  return found == keys.end() ? Value() : map[*found];
}

// Adds up items that are given as ids in nested lists, as {"id": 3, "count": 2}, or as {"herb": 2}.
// Returns false if the value has none of these forms.
bool count_items(Value value, Map<std::int64_t>& counts) {
  const auto add = [&](std::string_view id, std::string_view count) {
    const std::optional<std::int64_t> number = parse_integer(count);
    if (number) counts[std::string(id)] += std::clamp<std::int64_t>(*number, 0, INT32_MAX);
    return number.has_value();
  };
  if (value.is_text() || value.is_number()) return add(value.text(), "1");
  if (const std::optional<Amount> amount = amount_in(value))
    return add(amount->id.text(), amount->count.exists() ? amount->count.text() : "1");
  for (const Value member : value) {
    if (!(value.is_list() ? count_items(member, counts) : add(member.key(), member.text())))
      return false;
  }
  return true;
}

void write_counts(std::string_view key, const Cell& cell, Document& row) {
  Map<std::int64_t> counts;
  if (const Value structure = structure_in(cell, row); structure.exists()) {
    if (!count_items(structure, counts)) return row.add(key, structure);
  } else {
    for (const std::string_view element : list_elements(cell.text)) {
      const auto [name, count] = counted_name(element);
      counts[std::string(name)] += std::clamp<std::int64_t>(count, 0, INT32_MAX);
    }
  }
  row.open(Kind::map, key);
  for (const auto& [id, count] : counts)
    row.add(Kind::number, row.keep(id), row.keep(std::to_string(count)));
  row.close();
}

// A description may come as a list of paragraphs.
void write_paragraphs(std::string_view key, Value value, Document& row) {
  std::vector<std::string_view> paragraphs;
  for (const Value paragraph : value) {
    if (!paragraph.is_text()) return row.add(key, value);
    paragraphs.push_back(paragraph.text());
  }
  row.add(Kind::text, key, row.keep(fmt::format("{}", fmt::join(paragraphs, "\n"))));
}

// Returns why a cell cannot be read, if it cannot. The value of 1,250 is never guessed, but 1.250
// is read as a fraction if the table can only be using decimal points.
std::optional<std::string> why_unreadable(const Column& column, const Cell& cell,
                                          bool uses_points) {
  if (!cell.is_filled() || cell.kind == Cell::Kind::fault || means_none(cell.text))
    return std::nullopt;
  const std::string_view text = cell.text;
  if (column.has_unsettled_numbers && column.is_numeric() && !cell.is_exact_number() &&
      number_style_of(text) == NumberStyle::either &&
      !(uses_points && column.shape == Shape::number && text.find('.') != std::string_view::npos))
    return describe_ambiguity(text);
  if (!column.is_strict || column.shape == Shape::text) return std::nullopt;
  const std::optional<std::string> number =
      cell.is_exact_number() ? std::string(text) : number_in(column, text);
  const bool fits = column.shape == Shape::boolean
                        ? read_boolean(text).has_value()
                        : number && (column.shape == Shape::number || parse_integer(*number));
  if (fits) return std::nullopt;
  return fmt::format("must be {}, as the mapping says, not {}",
                     column.shape == Shape::boolean  ? "true or false"
                     : column.shape == Shape::number ? "a number"
                                                     : "a whole number",
                     cell.value.exists() ? cell.value.brief() : quote(text));
}

}  // namespace

CellValues::CellValues(const Vocabulary& vocabulary) {
  if (!vocabulary.has_items) return;
  for (const Domain* domain : {&kCategories, &kSlots}) {
    const std::vector<std::string>& names = *vocabulary.inventory.names_in(*domain);
    for (const std::string& name : names) spellings_[domain].emplace(folded(name), name);
    for (const std::string& name : names) spellings_[domain][name] = name;
  }
}

void CellValues::write(std::string_view key, const Column& column, const Cell& cell, Value current,
                       Document& row) const {
  if (cell.kind ==
      Cell::Kind::fault) {  // It has been reported; an id keeps its row in the running.
    if (column.shape == Shape::text) row.add(Kind::text, key, cell.text);
    return;
  }
  if (column.counts_items()) return write_counts(key, cell, row);
  if (cell.is_exact_number() && column.is_numeric()) return row.add(Kind::number, key, cell.text);
  const bool typed = cell.kind == Cell::Kind::typed;
  if (column.shape == Shape::text && cell.value.is_list())
    return write_paragraphs(key, cell.value, row);
  if (typed && (column.shape == Shape::any || cell.value.is_list() || cell.value.is_map()))
    return write_whole(key, cell.value, current, row);
  if (column.shape < Shape::any) {
    const bool may_be_spelt = !typed && column.shape == Shape::text;
    return write_scalar(key, column, column.shape,
                        may_be_spelt ? text_in(cell.text, row) : cell.text, row);
  }
  if (const Value structure = structure_in(cell, row); structure.exists())
    return write_whole(key, structure, current, row);
  if (means_none(cell.text)) return row.add(Kind::null, key, {});
  if (column.shape != Shape::list) return row.add(Kind::text, key, cell.text);
  row.open(Kind::list, key);
  for (const std::string_view element : list_elements(cell.text))
    write_scalar({}, column, column.element, element, row);
  row.close();
}

void CellValues::write_scalar(std::string_view key, const Column& column, Shape shape,
                              std::string_view text, Document& row) const {
  if (shape == Shape::integer || shape == Shape::number) {
    if (column.decimal != ',' && is_plain_number(text)) return row.add(Kind::number, key, text);
    if (std::optional<std::string> number = number_in(column, trim(text)))
      return row.add(Kind::number, key, row.keep(std::move(*number)));
  } else if (shape == Shape::boolean) {
    if (const auto truth = read_boolean(text))
      return row.add(Kind::boolean, key, *truth ? "true" : "false");
  } else if (column.constraints->refers_to == nullptr) {
    return row.add(Kind::text, key, known_spelling(column, text, row));
  } else if (!text.empty()) {
    return row.add(Kind::text, key, known_spelling(column, trim(text), row));
  }
  if (text.empty() || means_none(text)) {
    row.add(Kind::null, key, {});
  } else {
    row.add(Kind::text, key, text);
  }
}

std::string_view CellValues::known_spelling(const Column& column, std::string_view text,
                                            Document& row) const {
  if (column.shape == Shape::choice || !column.constraints->one_of.empty())
    return row.keep(lowercase(text));
  const auto names = spellings_.find(column.constraints->refers_to);
  if (names == spellings_.end()) return text;
  auto found = names->second.find(text);
  if (found == names->second.end()) found = names->second.find(folded(text));
  return found == names->second.end() ? text : found->second;
}

std::optional<Amount> amount_in(Value value) {
  const Value id = first_of(value, {"id", "item"});
  if (!id.exists()) return std::nullopt;
  return Amount{id, first_of(value, {"count", "amount", "quantity"})};
}

Value structure_in(const Cell& cell, Document& row) {
  if (cell.value.is_list() || cell.value.is_map()) return cell.value;
  std::optional<Document> json = json_in(cell.text);
  return json ? row.keep(std::move(*json)) : Value();
}

Problems unreadable_cells(const Table& table, const std::vector<Column>& columns) {
  const auto any_uses = [&](char mark) {
    return std::ranges::any_of(columns, [&](const Column& column) {
      return column.is_numeric() && column.decimal == mark;
    });
  };
  const bool uses_points = !any_uses(',') && (any_uses('.') || !table.may_use_decimal_comma);
  std::vector<std::size_t> doubtful;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (columns[index].has_unsettled_numbers || columns[index].is_strict) doubtful.push_back(index);
  }
  Problems problems;
  std::vector<Cell> cells(columns.size());
  for (std::size_t row = 0; row < table.rows() && !doubtful.empty(); ++row) {
    table.read(row, cells);
    for (const std::size_t index : doubtful) {
      if (auto why = why_unreadable(columns[index], cells[index], uses_points))
        problems.push_back(table.problem(row, index, std::move(*why)));
    }
  }
  return problems;
}

}  // namespace satchel::formats
