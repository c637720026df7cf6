#include "formats/tables/columns/columns.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "formats/names.h"
#include "formats/tables/columns/column_survey.h"
#include "formats/tables/columns/number_typos.h"
#include "formats/tables/rows/row_kinds.h"
#include "formats/tables/sheets/grid.h"
#include "formats/tables/unused.h"

namespace satchel::formats {
namespace {

constexpr std::string_view kPropertiesField = "properties";

Shape shape_of(PropertyType type) {
  switch (type) {
    case PropertyType::any:
      return Shape::any;
    case PropertyType::text:
    case PropertyType::item:
      return Shape::text;
    case PropertyType::number:
      return Shape::number;
    case PropertyType::integer:
      return Shape::integer;
    case PropertyType::boolean:
      return Shape::boolean;
  }
  return Shape::any;
}

// Returns the property type that fits every cell, when the column is read as this shape. It is
// `any` if there is no such type.
PropertyType evident_type(Shape shape, const ColumnSurvey& survey) {
  const bool is_mixed = shape == Shape::number && survey.count(NumberStyle::not_a_number) > 0;
  if (survey.filled == 0 || is_mixed) return PropertyType::any;
  if (shape == Shape::number || survey.typed_numbers == survey.filled) return PropertyType::number;
  if (shape == Shape::boolean || survey.typed_booleans == survey.filled)
    return PropertyType::boolean;
  if (shape == Shape::text || survey.typed_texts == survey.filled) return PropertyType::text;
  return PropertyType::any;
}

class Planner {
 public:
  Planner(const ShapedTable& shaped, const TableRules& rules, const Vocabulary& vocabulary)
      : table_(*shaped.table),
        requests_(shaped.requests),
        rules_(rules),
        vocabulary_(vocabulary),
        surveys_(survey(table_)),
        plan_{rules.kind.value_or(kind_of(table_.headers))},
        record_(outline_of(plan_.kind)) {
    for (const std::string& header : table_.headers) {
      squashed_.push_back(squash(header));
      plan_.columns.push_back({header});
    }
  }

  ColumnPlan run() {
    for (std::size_t index = 0; index < requests_.size(); ++index) {
      if (requests_[index].field) obey(index, *requests_[index].field);
    }
    if (rules_.others == Others::guess) {
      for (const Field& field : record_.fields) match(field);
    }
    find_ids();
    for (std::size_t index = 0; index < surveys_.size(); ++index) {
      if (is_free(index)) place_leftover(index);
      if (!plan_.columns[index].path.empty()) choose_type(index);
    }
    note_unused_columns();
    refuse_clashes();
    return std::move(plan_);
  }

 private:
  bool is_free(std::size_t index) const {
    return plan_.columns[index].path.empty() && !requests_[index].ignored;
  }

  std::optional<std::size_t> column_for(std::string_view field) const {
    for (std::size_t index = 0; index < surveys_.size(); ++index) {
      const std::vector<std::string>& path = plan_.columns[index].path;
      if (path.size() == 1 && path.front() == field) return index;
    }
    return std::nullopt;
  }

  void fail(std::optional<std::size_t> column, std::string message) {
    plan_.problems.push_back(table_.problem({}, column, std::move(message)));
  }

  bool assign(std::size_t index, std::string_view dotted) {
    std::optional<Column> column = column_at(record_, dotted);
    if (!column) return false;
    column->header = table_.headers[index];
    plan_.columns[index] = std::move(*column);
    return true;
  }

  void obey(std::size_t index, const std::string& field) {
    if (assign(index, field)) {
      plan_.columns[index].named_as = field;
      return;
    }
    std::vector<std::string_view> names;
    std::ranges::transform(record_.fields, std::back_inserter(names), &Field::name);
    fail(index, fmt::format("{} have no field {}{}{}",
                            plan_.kind == RowKind::loot ? "loot rows" : name_of(plan_.kind),
                            quote(field), did_you_mean(field, names),
                            plan_.kind == RowKind::items
                                ? "; for a property, write properties." + printable(field)
                                : ""));
  }

  void match(const Field& field) {
    std::optional<std::size_t> chosen = column_for(field.name);
    for (const std::string& name : headers_of(field)) {
      for (std::size_t index = 0; index < surveys_.size(); ++index) {
        if (!is_free(index) || squashed_[index] != name) continue;
        if (plan_.kind == RowKind::items && !surveys_[index].suits(field.type->outline.unwrapped()))
          continue;
        if (!chosen || (!requests_[*chosen].field &&
                        equal_ignoring_case(table_.headers[*chosen], table_.headers[index]))) {
          assign(index, field.name);  // A header that is there twice is refused below.
          chosen = index;
        } else {
          plan_.columns[index].competed_for = field.name;
        }
      }
    }
  }

  void find_ids() {
    if (column_for("id") || plan_.kind == RowKind::recipes || table_.headers.empty()) return;
    // If there is also a column of display names, the column called `name` holds the ids.
    const std::size_t spare = std::ranges::find(squashed_, "name") - squashed_.begin();
    if (rules_.others == Others::guess && spare < squashed_.size() && is_free(spare) &&
        assign(spare, "id"))
      return;
    const bool lost_its_ids = rules_.columns.find("id") != nullptr;  // Which has been reported.
    plan_.ids_from = lost_its_ids ? std::nullopt : column_for("name");
    plan_.has_ids = plan_.ids_from.has_value();
    if (plan_.ids_from) {
      plan_.notes.push_back(fmt::format("there is no id column, so ids are made from {}",
                                        quote(table_.headers[*plan_.ids_from])));
    } else if (!lost_its_ids) {
      fail(
          {},
          "no column holds ids or names; choose one with --column id=HEADER, or give --header-row");
    }
  }

  void place_leftover(std::size_t index) {
    Column& column = plan_.columns[index];
    if (rules_.others == Others::ignore || (column.header.empty() && surveys_[index].filled == 0))
      return;
    if (column.header.empty()) {
      return fail(
          index,
          fmt::format(
              "this column has values but no header; give it one, or pass it over with --ignore {}",
              column_letters(index)));
    }
    if (rules_.others == Others::refuse) {
      if (!requests_[index].mentioned)
        fail(index, "the mapping does not know this column; add it to `columns` or to `ignore`");
      return;
    }
    if (column.header.find('.') != std::string::npos && assign(index, column.header)) return;
    if (plan_.kind == RowKind::items) {
      column.path = {std::string(kPropertiesField), known_property(index)};
      column.is_property = true;
    } else if (!requests_[index].mentioned &&
               !is_among(column.header, "name description note notes comment comments")) {
      fail(index, fmt::format("a table of {} has no use for this column; name its field with "
                              "--column, or pass it over with --ignore",
                              name_of(plan_.kind)));
    }
  }

  // The project's own spelling of a property wins over the header's.
  std::string known_property(std::size_t index) const {
    const std::optional<Limit>& limit = vocabulary_.inventory.limit;
    if (limit && squash(limit->property) == squashed_[index]) return limit->property;
    const auto declared =
        std::ranges::find(vocabulary_.properties, squashed_[index],
                          [](const Property& property) { return squash(property.id); });
    return declared != vocabulary_.properties.end() ? declared->id
                                                    : property_name(table_.headers[index]);
  }

  void choose_type(std::size_t index) {
    Column& column = plan_.columns[index];
    const ColumnSurvey& survey = surveys_[index];
    column.blanks = survey.blanks;
    column.holds_objects = survey.objects > 0;
    column.decimal = decimal_of(index);
    column.has_unsettled_numbers = !column.decimal && survey.count(NumberStyle::either) > 0;
    report_faults(index);
    if (column.shape != Shape::any || take_given_type(index)) return;
    column.shape = survey.likely_shape();
    if (column.shape == Shape::number && holds_lists(survey)) column.shape = Shape::text;
    if (column.shape == Shape::number && !is_summed(column))
      std::ranges::move(find_number_typos(table_, index, survey),
                        std::back_inserter(plan_.problems));
    column.type = evident_type(column.shape, survey);
    note_doubtful_type(column, survey);
  }

  // Whether the game adds this property up. It must then be a number, and the project gives that
  // reason when it refuses a typo.
  bool is_summed(const Column& column) const {
    const std::optional<Limit>& limit = vocabulary_.inventory.limit;
    return limit && column.is_property && column.path.back() == limit->property;
  }

  // One cell can decide the type of a whole column, so the report says when it has.
  void note_doubtful_type(const Column& column, const ColumnSurvey& survey) {
    if (column.shape == Shape::text && survey.is_mostly_numbers()) {
      const std::string cause =
          survey.first_code
              ? fmt::format("row {} has a code or a list", table_.number_of(*survey.first_code))
              : "its commas seem to make lists";
      plan_.notes.push_back(fmt::format("{} looks like numbers, but was read as text, because {}",
                                        quote(column.header), cause));
      return;
    }
    const std::size_t words = column.shape == Shape::number
                                  ? survey.count(NumberStyle::not_a_number)
                                  : survey.typed_texts;
    if (words > 0 && (column.shape == Shape::number || survey.typed_numbers >= words)) {
      plan_.notes.push_back(fmt::format("{} holds numbers, but {} stayed text, from row {}",
                                        quote(column.header), counted(words, "cell"),
                                        table_.number_of(survey.first_word.value())));
    }
  }

  void note_unused_columns() {
    std::vector<std::string> unused;
    for (std::size_t index = 0; index < surveys_.size(); ++index) {
      const Column& column = plan_.columns[index];
      const bool is_empty = column.header.empty() && surveys_[index].filled == 0;
      const bool holds_markers = index == 0 && !table_.margin.empty();
      if (!column.path.empty() || requests_[index].mentioned || is_empty || holds_markers) continue;
      unused.push_back(column.header.empty() ? column_letters(index) : column.header);
    }
    for (const Note& note :
         {passed_over("column", unused), unused_keys_of_amounts(table_, plan_.columns)}) {
      if (note) plan_.notes.push_back(*note);
    }
  }

  // Uses the type from the mapping or from the property's declaration, if either gives one.
  bool take_given_type(std::size_t index) {
    Column& column = plan_.columns[index];
    const auto declared =
        std::ranges::find(vocabulary_.properties, column.path.back(), &Property::id);
    const bool is_declared = column.is_property && declared != vocabulary_.properties.end();
    const PropertyType type =
        requests_[index].type.value_or(is_declared ? declared->type : PropertyType::any);
    if (is_declared && declared->list) {
      column.shape = Shape::list;
      column.element = shape_of(type);
      column.type = requests_[index].type.value_or(PropertyType::any);
    } else {
      column.type = type;
      column.shape = shape_of(type);
      column.is_strict = type != PropertyType::any && !is_declared;
    }
    return column.shape != Shape::any;
  }

  void report_faults(std::size_t index) {
    std::vector<Cell> cells(surveys_.size());
    for (const std::size_t row : surveys_[index].faults) {
      table_.read(row, cells);
      plan_.problems.push_back(table_.problem(row, index, describe_fault(cells[index].text)));
    }
  }

  // Where other columns have decimal points, "1,2" is a list of two things.
  bool holds_lists(const ColumnSurvey& survey) const {
    const auto has_points = [](const ColumnSurvey& other) {
      return other.count(NumberStyle::point) > 0 && other.count(NumberStyle::comma) == 0;
    };
    return rules_.decimal != DecimalMark::comma && survey.count(NumberStyle::comma) > 0 &&
           survey.count(NumberStyle::point) == 0 &&
           (rules_.decimal ||
            (!table_.may_use_decimal_comma && std::ranges::any_of(surveys_, has_points)));
  }

  std::optional<char> decimal_of(std::size_t index) const {
    if (rules_.decimal) return character_of(*rules_.decimal);
    const bool points = surveys_[index].count(NumberStyle::point) > 0;
    const bool commas = surveys_[index].count(NumberStyle::comma) > 0;
    return points == commas ? std::nullopt : std::optional(points ? '.' : ',');
  }

  void refuse_clashes() {
    std::map<std::vector<std::string>, std::string_view> taken;
    for (std::size_t index = 0; index < plan_.columns.size(); ++index) {
      Column& column = plan_.columns[index];
      if (column.path.empty()) continue;
      const auto [first, added] = taken.emplace(column.path, column.header);
      if (added) continue;
      fail(index, fmt::format("this and {} are both {}; rename one", quote(first->second),
                              printable(column.target())));
      column.path.clear();
    }
  }

  const Table& table_;
  const std::vector<ColumnRequest>& requests_;
  const TableRules& rules_;
  const Vocabulary& vocabulary_;
  std::vector<ColumnSurvey> surveys_;
  std::vector<std::string> squashed_;
  ColumnPlan plan_;
  const Outline& record_;
};

}  // namespace

std::optional<Column> column_at(const Outline& record, std::string_view dotted) {
  Column column;
  const Outline* outline = &record;
  for (const std::string_view part : split(dotted, ".")) {
    const std::string_view key = trim(part);
    const auto field = std::ranges::find_if(
        outline->fields, [&](const Field& known) { return squash(known.name) == squash(key); });
    if (field != outline->fields.end()) {
      column.path.emplace_back(field->name);
      column.constraints = &field->constraints;
      outline = &field->type->outline.unwrapped();
    } else if (column.path.empty() || (outline->shape < Shape::any && column.path.size() == 1)) {
      return std::nullopt;
    } else if (outline->shape == Shape::map) {
      // A map's keys may have dots of their own: adjusts.shop.markup, properties.stats.str.
      const std::string_view rest = trim(dotted.substr(part.data() - dotted.data()));
      column.path.push_back(column.constraints->one_of.empty() ? std::string(rest)
                                                               : lowercase(rest));
      outline = &outline->element->outline;
      break;
    } else {  // A mistake, for the project to report.
      column.path.emplace_back(key);
      outline = &type_of<FreeValue>().outline;
    }
  }
  column.shape = outline->shape;
  column.is_property = column.path.size() > 1 && column.path.front() == kPropertiesField;
  return column;
}

std::string Column::target() const { return fmt::format("{}", fmt::join(path, ".")); }

ColumnPlan plan_columns(const ShapedTable& shaped, const TableRules& rules,
                        const Vocabulary& vocabulary) {
  return Planner(shaped, rules, vocabulary).run();
}

}  // namespace satchel::formats
