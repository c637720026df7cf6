#include "formats/tables/table_rules.h"

namespace satchel::formats {

template <class T>
void TableArea::describe(Fields<T>& fields) {
  fields.add("file", &TableArea::file, "Relative to the mapping file; `*` and `**` match several");
  fields.add("sheet", &TableArea::sheet, "Names of sheets, or * for all that hold a table");
  fields.add("rows_at", &TableArea::rows_at,
             "In JSON, the path to the rows: sheets[name=items].lines");
  fields.add("header_row", &TableArea::header_row, "The row with the headers, from 1").at_least(1);
  fields.add("first_row", &TableArea::first_row, "The first row to read").at_least(1);
  fields.add("last_row", &TableArea::last_row, "The last row to read").at_least(1);
  fields.add("last_column", &TableArea::last_column, "The letter of the last column to read")
      .name(3);
  fields.add("encoding", &TableArea::encoding, "Of a text file, as iconv names it");
  fields.add("delimiter", &TableArea::delimiter, "Between cells");
  fields.add("where", &TableArea::where,
             "Read only rows that have one of these values under each header");
  fields.add("unless", &TableArea::unless,
             "Skip rows that have one of these values under any header");
}

void Lookup::describe(Fields<Lookup>& fields) {
  fields.add("key", &Lookup::key, "The header in the look-up table to match the cell with")
      .required();
  fields.add("value", &Lookup::value, "The header to take the value from").required();
  fields.add("optional", &Lookup::optional, "A cell that matches nothing is blank, not an error");
  TableArea::describe(fields);
}

void Unit::describe(Fields<Unit>& fields) {
  fields.add("from", &Unit::from, "The header or path that gives each row's unit").required();
  fields.add("factors", &Unit::factors, "What to multiply by, for each unit").required();
}

bool ColumnRule::is_plain() const {
  return from.size() == 1 && !lookup && values.empty() && !scale && !unit && !fallback;
}

void ColumnRule::describe(Fields<ColumnRule>& fields) {
  fields.add("from", &ColumnRule::from,
             "A header, or a path such as cost.quantity; of several, the first that is filled");
  fields.add("lookup", &ColumnRule::lookup, "Replace the cell with a value from another table");
  fields.add("values", &ColumnRule::values, "Replace these cells with these values");
  fields.add("scale", &ColumnRule::scale, "Multiply by this");
  fields.add("unit", &ColumnRule::unit, "Multiply by a factor that another column chooses");
  fields.add("default", &ColumnRule::fallback,
             "For a blank cell, or for every row if there is no `from`");
  fields.add("type", &ColumnRule::type, "Read a property as this, and refuse what is not");
}

TableRules TableRules::overridden_by(const TableRules& other) const {
  TableRules rules = *this;
  for (const Field& field : Fields<TableRules>::get().all()) {
    if (!field.is_default_in(&other)) field.type->assign(field.in(&rules), field.in(&other));
  }
  if (other.columns.empty()) return rules;
  for (const auto& column : columns) {
    if (other.columns.find(column.first) == nullptr) rules.columns.push_back(column);
  }
  return rules;
}

void TableRules::describe(Fields<TableRules>& fields) {
  TableArea::describe(fields);
  fields.add("kind", &TableRules::kind,
             "What the rows are; worked out from the headers if left out");
  fields.add("decimal", &TableRules::decimal, "The decimal mark of numbers that are typed as text");
  fields.add("merge", &TableRules::merge,
             "Its rows add to those with the same id in the tables above it");
  fields.add("others", &TableRules::others, "What becomes of a column that is not named here");
  fields.add("ignore", &TableRules::ignore,
             "Headers to pass over, or letters of columns that have none");
  fields.add("text", &TableRules::text,
             "Headers of properties that are text, whatever they look like");
  fields.add("columns", &TableRules::columns, "Where each field comes from, by its dotted name");
}

}  // namespace satchel::formats
