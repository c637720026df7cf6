#pragma once

#include "formats/export/item_rows.h"

namespace satchel::formats {

struct SheetCell {
  Value::Kind kind = Value::Kind::null;  // Null, boolean, number or text.
  std::string text;
};

struct SheetColumn {
  std::string header;
  // It is empty for the last column, which holds properties as JSON.
  std::vector<std::string> path;
  const ColumnRule* rule = nullptr;
};

// Items as rows and columns that import as the same items. A property whose column would be read
// as another type, such as the text "12", goes in a last column of JSON instead.
class Sheet {
 public:
  // The items must outlive the sheet. With `guard_formulas`, text that a spreadsheet would run as a
  // formula gets an apostrophe in front.
  Sheet(const ItemRows& items, bool guard_formulas);

  const std::string& name() const { return name_; }
  const std::vector<SheetColumn>& columns() const { return columns_; }
  // Whether numbers that are written as text have a decimal comma.
  bool uses_decimal_comma() const { return uses_decimal_comma_; }
  void for_each_row(const std::function<void(std::span<const SheetCell>)>& receive) const;

 private:
  void add_own_columns();
  void add_mapped_columns(const TableRules& map);
  std::set<std::string> misread_texts() const;
  SheetCell cell_of(Value item, const SheetColumn& column) const;

  const ItemRows& items_;
  bool guard_formulas_;
  bool uses_decimal_comma_ = false;
  std::string name_ = "Items";
  std::vector<SheetColumn> columns_;
  std::set<std::string, std::less<>> loose_properties_;
};

}  // namespace satchel::formats
