#include "formats/columns.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/item.h"

namespace satchel {
namespace {

constexpr std::string_view kProperties = "properties";

// What is left of a header once case, spacing and punctuation are gone.
std::string squash(std::string_view header) {
  std::string text = lowercase(replace_all(header, "\u00A0", ""));
  if (text != "---")
    std::erase_if(text, [](char c) {
      return std::string_view(" _-*:?\t\n").find(c) != std::string_view::npos;
    });
  return text;
}

std::vector<std::string> headers_of(const Field& field) {
  if (field.headers.empty()) return {squash(field.name)};
  const std::vector<std::string_view> names = split(field.headers, " ");
  return {names.begin(), names.end()};
}

const Outline& item_outline() { return type_of<Item>().outline; }

// "Drop Rate" and "WEIGHT" are headings for drop_rate and weight. "maxDurability" is a name
// already.
std::string property_name(std::string_view header) {
  const auto hump = [](char left, char right) {
    return left >= 'a' && left <= 'z' && right >= 'A' && right <= 'Z';
  };
  if (std::ranges::adjacent_find(header, hump) != header.end()) return std::string(header);
  return fmt::format("{}", fmt::join(split(lowercase(header), " \n"), "_"));
}

// What a column's cells look like.
struct Survey {
  std::size_t filled = 0;
  std::size_t blanks = 0;
  std::size_t booleans = 0;
  std::size_t objects = 0;
  std::size_t lists = 0;
  std::array<std::size_t, 5> spellings{};
  bool has_codes = false;  // Digits that are not amounts: 007, or a list such as 1,2,3.
  bool typed = false;
  std::optional<std::size_t> first_word;  // The first row that is not a number.

  std::size_t count(Spelling spelling) const {
    return spellings.at(static_cast<std::size_t>(spelling));
  }

  void add(const Cell& cell, std::size_t row) {
    blanks += cell.kind == Cell::Kind::blank ? 1 : 0;
    if (!cell.is_filled()) return;
    ++filled;
    typed = cell.kind == Cell::Kind::typed;
    objects += cell.value.is_map() || (!typed && cell.text.starts_with('{')) ? 1 : 0;
    lists += cell.value.is_list() ? 1 : 0;
    if (typed && !cell.value.is_text()) return;
    const Spelling spelling = spelling_of(cell.text);
    ++spellings.at(static_cast<std::size_t>(spelling));
    if (spelling != Spelling::not_a_number) {
      has_codes |=
          cell.text.size() > 1 && cell.text[0] == '0' && cell.text[1] >= '0' && cell.text[1] <= '9';
      return;
    }
    if (booleans + 1 == filled && read_boolean_word(cell.text)) ++booleans;
    has_codes = has_codes || cell.text.find(',') != std::string_view::npos;
    if (!first_word) first_word = row;
  }

  // A `bonus` column of plain numbers, or a `cost` of objects, only shares its name with a field.
  bool suits(const Outline& field) const {
    if (field.shape == Shape::map || field.shape == Shape::record)
      return objects > 0 || filled == 0;
    return filled == 0 || (!typed && field.shape == Shape::text) ||
           objects + (field.shape == Shape::list ? 0 : lists) < filled;
  }
};

class Mapper {
 public:
  Mapper(const Table& table, const TableOptions& options, const Inventory& inventory)
      : table_(table), options_(options), inventory_(inventory), surveys_(table.headers.size()) {
    std::vector<Cell> cells(table.headers.size());
    for (std::size_t row = 0; row < table.rows(); ++row) {
      table.read(row, cells);
      for (std::size_t index = 0; index < cells.size(); ++index) {
        surveys_[index].add(cells[index], row);
        if (cells[index].kind == Cell::Kind::text && is_formula_error(cells[index].text)) {
          fail(table.headers[index],
               quote(cells[index].text) + " is a formula's error; mend the formula", row);
        }
      }
    }
    for (const std::string& header : table.headers) {
      squashed_.push_back(squash(header));
      mapping_.columns.push_back({header});
    }
  }

  Mapping run() {
    for (const auto& [field, header] : options_.columns) obey(field, header);
    for (const Field& field : item_outline().fields) match(field);
    find_ids();
    for (std::size_t index = 0; index < surveys_.size(); ++index) {
      if (is_free(index)) place_leftover(index);
      if (!is_free(index)) choose_type(index);
    }
    refuse_clashes();
    return std::move(mapping_);
  }

 private:
  bool is_free(std::size_t index) const { return mapping_.columns[index].path.empty(); }

  std::optional<std::size_t> column_for(std::string_view field) const {
    for (std::size_t index = 0; index < surveys_.size(); ++index) {
      if (mapping_.columns[index].target() == field) return index;
    }
    return std::nullopt;
  }

  void fail(std::string column, std::string message, std::optional<std::size_t> row = {}) {
    Problem& problem = mapping_.problems.emplace_back(table_.place(row));
    problem.column = std::move(column);
    problem.message = std::move(message);
  }

  // Follows a dotted name into an item's fields. False if it does not start with a field.
  bool assign(std::size_t index, std::string_view dotted) {
    Column column{mapping_.columns[index].header};
    const Outline* outline = &item_outline();
    for (const std::string_view part : split(dotted, ".")) {
      const std::string_view key = trim(part);
      const auto field = std::ranges::find_if(
          outline->fields, [&](const Field& known) { return squash(known.name) == squash(key); });
      if (field != outline->fields.end()) {
        column.path.emplace_back(field->name);
        column.constraints = &field->constraints;
        outline = &field->type->outline.unwrapped();
      } else if (column.path.empty() || (outline->shape < Shape::any && column.path.size() == 1)) {
        return false;
      } else if (!column.constraints->one_of.empty() && outline->shape == Shape::map) {
        // The keys are a fixed list, and may have dots of their own: adjusts.shop.markup.
        column.path.push_back(lowercase(trim(dotted.substr(part.data() - dotted.data()))));
        outline = &outline->element->outline;
        break;
      } else {  // A map's key, or a mistake for the project to report.
        column.path.emplace_back(key);
        outline = outline->shape == Shape::map ? &outline->element->outline
                                               : &type_of<FreeValue>().outline;
      }
    }
    column.shape = outline->shape;
    column.is_property = column.path.size() > 1 && column.path.front() == kProperties;
    mapping_.columns[index] = std::move(column);
    return true;
  }

  void obey(const std::string& field, const std::string& header) {
    auto found = std::ranges::find(table_.headers, header) - table_.headers.begin();
    if (found == std::ssize(squashed_))
      found = std::ranges::find(squashed_, squash(header)) - squashed_.begin();
    if (found == std::ssize(squashed_)) {
      return fail("", fmt::format("--column names {}, and there is no such header{}", quote(header),
                                  did_you_mean(header, table_.headers)));
    }
    if (!is_free(found)) return fail(header, "--column gives this column to two fields");
    if (assign(found, field)) return;
    throw Error(
        ErrorCode::usage,
        fmt::format("--column: items have no field {}{}; for a property, write properties.{}",
                    quote(field), did_you_mean(field, Fields<Item>::get().names()),
                    printable(field)));
  }

  void match(const Field& field) {
    std::optional<std::size_t> chosen = column_for(field.name);
    for (const std::string& name : headers_of(field)) {
      for (std::size_t index = 0; index < surveys_.size(); ++index) {
        if (!is_free(index) || squashed_[index] != name ||
            !surveys_[index].suits(field.type->outline.unwrapped()))
          continue;
        if (!chosen || equal_ignoring_case(table_.headers[*chosen], table_.headers[index])) {
          assign(index, field.name);  // A header that is there twice is refused below.
          chosen = index;
        } else {
          mapping_.columns[index].competed_for = field.name;
        }
      }
    }
  }

  void find_ids() {
    if (column_for("id") || (table_.rows() == 0 && table_.headers.empty())) return;
    // Beside a display name, a column called `name` is what the game calls the item.
    const std::size_t spare = std::ranges::find(squashed_, "name") - squashed_.begin();
    if (spare < squashed_.size() && is_free(spare) && assign(spare, "id")) return;
    mapping_.ids_from = column_for("name");
    if (!mapping_.ids_from) {
      return fail(
          "",
          "no column holds ids or names; choose one with --column id=HEADER, or give --header-row");
    }
    mapping_.notes.push_back(fmt::format("there is no id column, so ids are made from {}",
                                         quote(table_.headers[*mapping_.ids_from])));
  }

  void place_leftover(std::size_t index) {
    Column& column = mapping_.columns[index];
    if (column.header.empty()) {
      if (surveys_[index].filled > 0)
        fail(std::to_string(index + 1),
             "this column has values but no header; give it one, or delete it");
      return;
    }
    if (column.header.find('.') != std::string::npos && assign(index, column.header)) return;
    const std::optional<Limit>& limit = inventory_.limit;
    const bool summed = limit && squash(limit->property) == squashed_[index];
    column.path = {std::string(kProperties),
                   summed ? limit->property : property_name(column.header)};
    column.is_property = true;
  }

  void choose_type(std::size_t index) {
    Column& column = mapping_.columns[index];
    const Survey& survey = surveys_[index];
    column.blanks = survey.blanks;
    column.holds_objects = survey.objects > 0;
    column.decimal = decimal_of(index);
    column.has_unsettled_numbers = !column.decimal && survey.count(Spelling::either) > 0;
    if (column.shape != Shape::any || survey.typed) return;
    const std::size_t words = survey.count(Spelling::not_a_number);
    if (survey.filled > 0 && survey.booleans == survey.filled) {
      column.shape = Shape::boolean;
    } else if (survey.has_codes || holds_lists(survey) || 2 * words > survey.filled ||
               survey.filled == 0) {
      column.shape = Shape::text;
    } else {
      column.shape = Shape::number;
      if (words == 0) return;
      mapping_.notes.push_back(fmt::format("{} holds numbers, but {} stayed text, from row {}",
                                           quote(column.header), counted(words, "cell"),
                                           table_.place(survey.first_word).row));
    }
  }

  // Where other columns have decimal points, "1,2" is a list of two things.
  bool holds_lists(const Survey& survey) const {
    const auto has_points = [](const Survey& other) {
      return other.count(Spelling::point) > 0 && other.count(Spelling::comma) == 0;
    };
    return options_.decimal != ',' && survey.count(Spelling::comma) > 0 &&
           survey.count(Spelling::point) == 0 &&
           (options_.decimal == '.' ||
            (!table_.may_use_decimal_comma && std::ranges::any_of(surveys_, has_points)));
  }

  std::optional<char> decimal_of(std::size_t index) const {
    if (options_.decimal) return options_.decimal;
    const bool points = surveys_[index].count(Spelling::point) > 0;
    const bool commas = surveys_[index].count(Spelling::comma) > 0;
    return points == commas ? std::nullopt : std::optional(points ? '.' : ',');
  }

  void refuse_clashes() {
    std::map<std::vector<std::string>, std::string_view> taken;
    for (Column& column : mapping_.columns) {
      if (column.path.empty()) continue;
      const auto [first, added] = taken.emplace(column.path, column.header);
      if (added) continue;
      fail(column.header, fmt::format("this and {} are both {}; rename one", quote(first->second),
                                      printable(column.target())));
      column.path.clear();
    }
  }

  const Table& table_;
  const TableOptions& options_;
  const Inventory& inventory_;
  std::vector<Survey> surveys_;
  std::vector<std::string> squashed_;
  Mapping mapping_;
};

}  // namespace

std::string Column::target() const { return fmt::format("{}", fmt::join(path, ".")); }

Mapping map_columns(const Table& table, const TableOptions& options, const Inventory& inventory) {
  return Mapper(table, options, inventory).run();
}

bool names_a_field(std::string_view header) {
  static const std::set<std::string> names = [] {
    std::set<std::string> all;
    for (const Field& field : item_outline().fields)
      std::ranges::copy(headers_of(field), std::inserter(all, all.end()));
    return all;
  }();
  return names.contains(squash(header));
}

bool identifies_items(std::string_view header, const TableOptions& options) {
  const std::string name = squash(header);
  for (const std::string_view field : {"id", "name"}) {
    const auto chosen =
        std::ranges::find(options.columns, field, &std::pair<std::string, std::string>::first);
    if (chosen != options.columns.end()) return squash(chosen->second) == name;
    if (std::ranges::count(headers_of(*item_outline().field(field)), name) != 0) return true;
  }
  return false;
}

}  // namespace satchel
