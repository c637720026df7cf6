#pragma once

#include "formats/records.h"
#include "formats/tables/columns/cell_values.h"
#include "model/project/project.h"

namespace satchel::formats {

// A table read as records. Each row becomes a merge patch: a blank cell resets its field, and a
// field with no column is left alone. Whether the values are valid is for the project to say.
class RecordTable {
 public:
  RecordTable(ShapedTable shaped, const TableRules& rules, const Vocabulary& vocabulary);

  const Table& table() const { return *table_; }
  const ColumnPlan& plan() const { return plan_; }
  bool has_column_for(std::string_view field) const { return root_.child(field) != nullptr; }
  std::vector<std::string> notes() const;
  // What is wrong with the table itself: its shape, its headers, and cells that cannot be read.
  Problems problems() const;

  // Whether a cell can replace or clear a whole object. Its patch must then list the keys to
  // remove, so the current items are needed.
  bool needs_current_items() const;
  void set_current_items(const Project& project) { current_ = project; }

  // One patch for each row. They point into this table.
  FileRecords rows() const;

 private:
  // The columns as a tree of their paths.
  struct Node {
    std::string_view key;
    std::optional<std::size_t> column;
    std::vector<Node> children;
    bool is_map = false;  // In a map, a blank cell removes only its own key.

    const Node* child(std::string_view name) const;
  };

  void add_to_tree(std::size_t column);
  void produce(std::size_t first, std::size_t last, const Sequence<Value>::Receiver& receive) const;
  Problem place(std::size_t row, std::span<const std::string> path) const;

  std::string_view id_of(std::span<const Cell> cells, Document& row) const;
  Cell fullest_cell(const Node& node, std::span<const Cell> cells) const;
  static bool covers(const Node& node, Value current);
  void write(const Node& node, std::span<const Cell> cells, Value current, Document& row) const;

  ColumnPlan plan_;
  std::unique_ptr<Table> table_;
  CellValues values_;
  Node root_{.is_map = true};
  std::optional<Project> current_;
};

// These build complete recipes or loot tables from a table's rows. A field that has no column keeps
// its value from `project`. Rows that cannot be read are added to `problems`.
FileRecords recipes_from(const RecordTable& table, const Project& project, Problems& problems);
FileRecords loot_from(const RecordTable& table, const Project& project, Problems& problems);

}  // namespace satchel::formats
