#pragma once

#include "formats/loose_fields.h"
#include "model/records/property.h"

// What a mapping file says about tables.
namespace satchel::formats {

enum class RowKind : std::uint8_t { items, recipes, loot };

constexpr auto names_of(RowKind /*tag*/) {
  return std::to_array<std::string_view>({"items", "recipes", "loot"});
}

enum class Delimiter : std::uint8_t { comma, semicolon, tab, pipe, colon };

constexpr auto names_of(Delimiter /*tag*/) {
  return std::to_array<std::string_view>({"comma", "semicolon", "tab", "pipe", "colon"});
}
constexpr char character_of(Delimiter delimiter) {
  switch (delimiter) {
    case Delimiter::comma:
      return ',';
    case Delimiter::semicolon:
      return ';';
    case Delimiter::tab:
      return '\t';
    case Delimiter::pipe:
      return '|';
    case Delimiter::colon:
      return ':';
  }
  return ',';
}

enum class DecimalMark : std::uint8_t { point, comma };

constexpr auto names_of(DecimalMark /*tag*/) {
  return std::to_array<std::string_view>({"point", "comma"});
}
constexpr char character_of(DecimalMark mark) { return mark == DecimalMark::point ? '.' : ','; }

// What becomes of a column that no rule names.
enum class Others : std::uint8_t { guess, ignore, refuse };

constexpr auto names_of(Others /*tag*/) {
  return std::to_array<std::string_view>({"guess", "ignore", "refuse"});
}

// Where a table is, and which of its rows count.
struct TableArea {
  std::optional<std::string> file;
  Words sheet;
  std::optional<std::string> rows_at;
  std::optional<std::int64_t> header_row;
  std::optional<std::int64_t> first_row;
  std::optional<std::int64_t> last_row;
  std::optional<std::string> last_column;
  std::string encoding = "UTF-8";
  std::optional<Delimiter> delimiter;
  Ordered<Words> where;
  Ordered<Words> unless;

  template <class T>
  static void describe(Fields<T>& fields);
};

struct Lookup : TableArea {
  std::string key;
  std::string value;
  bool optional = false;

  static void describe(Fields<Lookup>& fields);
};

struct Unit {
  std::string from;
  Map<double> factors;

  static void describe(Fields<Unit>& fields);
};

// How to compute one column. The steps are applied in the order of these fields.
struct ColumnRule {
  Words from;
  std::optional<Lookup> lookup;
  Map<FreeValue> values;
  std::optional<double> scale;
  std::optional<Unit> unit;
  std::optional<FreeValue> fallback;
  std::optional<PropertyType> type;

  // Whether it only says which column to read.
  bool is_plain() const;

  static void describe(Fields<ColumnRule>& fields);
};

struct TableRules : TableArea {
  std::optional<RowKind> kind;
  std::optional<DecimalMark> decimal;
  bool merge = false;
  Others others = Others::guess;
  Words ignore;
  Words text;
  Ordered<OrFirstField<ColumnRule>> columns;

  // Returns a copy of these rules in which every setting that `other` has replaces ours.
  TableRules overridden_by(const TableRules& other) const;

  static void describe(Fields<TableRules>& fields);
};

}  // namespace satchel::formats
