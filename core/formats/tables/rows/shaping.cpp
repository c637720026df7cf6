#include "formats/tables/rows/shaping.h"

#include <fmt/format.h>

#include <unordered_map>

#include "base/json/json.h"
#include "base/text/number.h"
#include "base/text/text.h"
#include "base/text/unicode.h"
#include "formats/json/json_path.h"
#include "formats/names.h"
#include "formats/tables/columns/cell_numbers.h"
#include "formats/tables/sheets/grid.h"

namespace satchel::formats {
namespace {

std::optional<std::size_t> find_header(const Table& table, std::string_view name) {
  const std::vector<std::string>& headers = table.headers;
  auto found = std::ranges::find(headers, name);
  if (found == headers.end()) found = std::ranges::find(headers, squash(name), squash);
  return found == headers.end() ? std::nullopt
                                : std::optional<std::size_t>(found - headers.begin());
}

// A column, and perhaps a path into the JSON in its cells.
struct CellSelector {
  std::size_t column = 0;
  std::string path;

  // Throws if the table has no such column.
  static CellSelector of(const Table& table, const std::string& name) {
    if (const auto column = find_header(table, name)) return {*column};
    const std::size_t end = name.find_first_of(".[");
    if (const auto column = find_header(table, name.substr(0, end))) {
      CellSelector reader{*column, name.substr(end)};
      std::vector<Cell> cells(table.headers.size());
      for (std::size_t row = 0; row < table.rows(); ++row) {
        table.read(row, cells);
        if (reader(cells).kind != Cell::Kind::absent) return reader;
      }
    }
    throw Error(ErrorCode::invalid,
                {table.problem({}, {},
                               fmt::format("there is no column {}{}", quote(name),
                                           did_you_mean(name, table.headers)))});
  }

  Cell operator()(std::span<const Cell> cells) const {
    if (path.empty()) return cells[column];
    const std::vector<PathMatch> found = values_at(cells[column].value, path);
    return found.empty() ? Cell() : Cell::of(found.front().value);
  }
};

bool same_value(std::string_view left, std::string_view right) {
  if (equal_ignoring_case(left, right)) return true;
  if (!is_ascii(left) && folded(left) == folded(right)) return true;
  const bool is_word = read_boolean_word(left) || read_boolean_word(right);
  return is_word && read_boolean(left) == read_boolean(right);
}

// The rows of another table that pass its filters, and columns computed from them.
class View final : public Table {
 public:
  View(std::unique_ptr<Table> base, const TableArea& area) : base_(std::move(base)) {
    sheet = base_->sheet;
    title = base_->title;
    headers = base_->headers;
    margin = base_->margin;
    may_use_decimal_comma = base_->may_use_decimal_comma;
    notes = base_->notes;
    problems = base_->problems;
    for (std::size_t row = 0; row < base_->rows(); ++row) rows_.push_back(row);
    for (const auto& [header, values] : area.where) filter(header, values, true);
    for (const auto& [header, values] : area.unless) filter(header, values, false);
    if (rows() < base_->rows())
      notes.push_back(
          fmt::format("the mapping's filters left out {}", counted(base_->rows() - rows(), "row")));
  }

  const Table& base() const { return *base_; }
  std::size_t rows() const override { return rows_.size(); }

  void read(std::size_t row, std::span<Cell> cells) const override {
    const std::size_t own = base_->headers.size();
    base_->read(rows_[row], cells.first(own));
    for (std::size_t column = own; column < cells.size(); ++column)
      cells[column] = computed_[column - own].cells[row];
  }

  std::int64_t number_of(std::size_t row) const override { return base_->number_of(rows_[row]); }

  Problem place(std::optional<std::size_t> row, std::optional<std::size_t> column) const override {
    const std::size_t own = base_->headers.size();
    if (column >= own) column = computed_[*column - own].source;
    return base_->place(row ? std::optional(rows_[*row]) : std::nullopt, column);
  }

  void add_column(std::string header, std::optional<std::size_t> source, std::vector<Cell> cells) {
    headers.push_back(std::move(header));
    computed_.push_back({source, std::move(cells)});
  }

  // Owns the text of the computed cells.
  Document kept;
  std::vector<std::unique_ptr<Table>> lookups;

 private:
  struct Computed {
    std::optional<std::size_t> source;
    std::vector<Cell> cells;
  };

  void filter(const std::string& header, const Words& values, bool keep_matches) {
    const CellSelector reader = CellSelector::of(*base_, header);
    std::vector<Cell> cells(base_->headers.size());
    std::erase_if(rows_, [&](std::size_t row) {
      base_->read(row, cells);
      const Cell cell = reader(cells);
      if (cell.kind == Cell::Kind::fault)
        problems.push_back(base_->problem(row, reader.column, describe_fault(cell.text)));
      return std::ranges::any_of(values, [&](const std::string& value) {
               return same_value(value, cell.text);
             }) != keep_matches;
    });
  }

  std::unique_ptr<Table> base_;
  std::vector<std::size_t> rows_;
  std::vector<Computed> computed_;
};

using Join = std::unordered_map<std::string, Cell>;  // By the key in NFC.

void add_to_join(LookupTable opened, const Lookup& lookup, View& view, Join& join) {
  try {
    Table& table =
        *view.lookups.emplace_back(std::make_unique<View>(std::move(opened.table), lookup));
    const CellSelector key = CellSelector::of(table, lookup.key);
    const CellSelector value = CellSelector::of(table, lookup.value);
    std::vector<Cell> cells(table.headers.size());
    for (std::size_t row = 0; row < table.rows(); ++row) {
      table.read(row, cells);
      const auto [first, added] = join.emplace(to_nfc(key(cells).text), value(cells));
      if (added || !key(cells).is_filled() || first->second.text == value(cells).text) continue;
      table.problems.push_back(table.problem(
          row, key.column,
          fmt::format("{} is here more than once, with different values; choose rows with `where`",
                      quote(first->first))));
      break;
    }
    throw_if_any(table.problems);
  } catch (Error& error) {
    for (Problem& problem : error.problems) problem.file = opened.file;
    throw;
  }
}

// Works out one rule's column.
class Computation {
 public:
  Computation(View& view, const ColumnRule& rule, const TableRules& rules, const OpenLookup& open)
      : view_(view), rule_(rule), decimal_(rules.decimal) {
    for (const std::string& name : rule.from)
      sources_.push_back(CellSelector::of(view.base(), name));
    if (rule.unit) unit_ = CellSelector::of(view.base(), rule.unit->from);
    if (rule.lookup) {
      for (LookupTable& table : open(*rule.lookup))
        add_to_join(std::move(table), *rule.lookup, view, join_);
    }
    if (rule.fallback) fallback_ = keep(*rule.fallback);
    for (const auto& [text, value] : rule.values) values_.emplace(folded(text), keep(value));
  }

  const std::vector<CellSelector>& sources() const { return sources_; }
  const std::optional<CellSelector>& unit() const { return unit_; }

  std::vector<Cell> run() {
    std::vector<Cell> column(view_.rows());
    std::vector<Cell> cells(view_.base().headers.size());
    for (row_ = 0; row_ < column.size(); ++row_) {
      view_.read(row_, cells);
      column[row_] = compute(cells);
    }
    return column;
  }

 private:
  Cell keep(const FreeValue& value) { return Cell::of(view_.kept.keep(parse_json(value.json))); }

  Cell fail(const CellSelector& where, std::string message) {
    view_.problems.push_back(view_.problem(row_, where.column, std::move(message)));
    return {};
  }

  Cell compute(std::span<const Cell> cells) {
    Cell cell;
    for (const CellSelector& source : sources_) {
      if (!cell.is_filled()) cell = source(cells);
    }
    if (cell.kind == Cell::Kind::fault) return cell;
    if (rule_.lookup && cell.is_filled()) cell = looked_up(cell);
    if (const auto other = values_.find(folded(cell.text)); other != values_.end())
      cell = other->second;
    if ((rule_.scale || unit_) && cell.is_filled() && !sources_.empty()) cell = scaled(cell, cells);
    return cell.is_filled() || !rule_.fallback ? cell : fallback_;
  }

  Cell looked_up(const Cell& cell) {
    if (const auto found = join_.find(to_nfc(cell.text)); found != join_.end())
      return found->second;
    if (rule_.lookup->optional || rule_.fallback) return {Cell::Kind::blank};
    return fail(
        sources_.front(),
        fmt::format(
            "{} is not under {} in the look-up table; add it, or make the look-up `optional`",
            quote(cell.text), quote(rule_.lookup->key)));
  }

  Cell scaled(const Cell& cell, std::span<const Cell> cells) {
    double factor = rule_.scale.value_or(1);
    if (unit_) {
      const std::string_view name = (*unit_)(cells).text;
      const auto found = std::ranges::find_if(
          rule_.unit->factors, [&](const auto& unit) { return same_value(unit.first, name); });
      if (found == rule_.unit->factors.end())
        return fail(*unit_, "the mapping has no factor for the unit " + quote(name));
      factor *= found->second;
    }
    const NumberStyle spelling =
        cell.is_exact_number() ? NumberStyle::point : number_style_of(cell.text);
    if (spelling == NumberStyle::either && !decimal_)
      return fail(sources_.front(), describe_ambiguity(cell.text));
    const char mark = decimal_ && !cell.is_exact_number() ? character_of(*decimal_)
                      : spelling == NumberStyle::comma    ? ','
                                                          : '.';
    const std::optional<std::string> number = read_number(cell.text, mark);
    std::optional<std::string> product = number ? multiplied(*number, factor) : std::nullopt;
    if (!product)
      return fail(sources_.front(), "must be a number that can be scaled, not " + quote(cell.text));
    return {Cell::Kind::number, view_.kept.keep(std::move(*product))};
  }

  View& view_;
  const ColumnRule& rule_;
  std::optional<DecimalMark> decimal_;
  std::vector<CellSelector> sources_;
  std::optional<CellSelector> unit_;
  Join join_;
  Map<Cell> values_;
  Cell fallback_;
  std::size_t row_ = 0;
};

void apply_rule(const std::string& field, const ColumnRule& rule, const TableRules& rules,
                const OpenLookup& open, View& view, std::vector<ColumnRequest>& requests) {
  Computation computation(view, rule, rules, open);
  const std::vector<CellSelector>& sources = computation.sources();
  if (rule.is_plain() && sources.front().path.empty() && !requests[sources.front().column].field) {
    requests[sources.front().column] = {field, rule.type};
    return;
  }
  // A column that the rule only scales or translates is replaced by the result. One that serves as
  // a look-up key, or holds an object, is still imported in its own right.
  for (const CellSelector& source : sources) {
    requests[source.column].mentioned = true;
    requests[source.column].ignored |= source.path.empty() && !rule.lookup;
  }
  if (const auto& unit = computation.unit()) {
    requests[unit->column].mentioned = true;
    requests[unit->column].ignored |= unit->path.empty();
  }
  view.add_column(rule.from.empty() ? "(default)" : rule.from.front(),
                  sources.empty() ? std::nullopt : std::optional(sources.front().column),
                  computation.run());
  requests.push_back({field, rule.type});
}

}  // namespace

ShapedTable shape(std::unique_ptr<Table> table, const TableRules& rules, const OpenLookup& open) {
  auto view = std::make_unique<View>(std::move(table), rules);
  std::vector<ColumnRequest> requests(view->headers.size());
  for (const std::size_t column : view->margin) requests[column].ignored = true;
  for (const std::string& name : rules.ignore) {
    std::optional<std::size_t> column = find_header(*view, name);
    if (const auto lettered = column_index(name);
        !column && lettered && lettered < requests.size() && view->headers[*lettered].empty())
      column = lettered;
    if (column) requests[*column].ignored = true;
  }
  for (const auto* filters : {&rules.where, &rules.unless}) {
    for (const auto& filter : *filters)
      requests[CellSelector::of(view->base(), filter.first).column].mentioned = true;
  }
  for (const auto& [field, rule] : rules.columns) {
    try {
      apply_rule(field, rule, rules, open, *view, requests);
    } catch (const Error& error) {
      if (error.code != ErrorCode::invalid || error.problems.empty()) throw;
      std::ranges::copy(error.problems, std::back_inserter(view->problems));
    }
  }
  for (const std::string& name : rules.text) {
    for (std::size_t column = 0; column < requests.size(); ++column) {
      if (squash(view->headers[column]) == squash(name)) requests[column].type = PropertyType::text;
    }
  }
  return {std::move(view), std::move(requests)};
}

}  // namespace satchel::formats
