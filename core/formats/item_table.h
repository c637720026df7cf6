#pragma once

#include "base/lazy.h"
#include "formats/columns.h"
#include "model/item.h"
#include "model/project.h"

namespace satchel {

// A table read as items. Each row becomes a merge patch: a blank cell resets its field, and a field
// with no column is left alone. Whether the values are valid is for the project to say.
class ItemTable {
 public:
  // With `known_names`, categories and slots take the project's letter case.
  ItemTable(std::string file, std::unique_ptr<Table> table, const TableOptions& options,
            const Inventory& inventory, bool known_names);

  const std::string& file() const { return file_; }
  std::size_t rows() const { return table_->rows(); }
  const Mapping& mapping() const { return mapping_; }
  std::vector<std::string> notes() const;
  // What is wrong with the table itself: its shape, its headers, and numbers that read two ways.
  const Problems& problems() const { return problems_; }
  // False if the rows have no ids, so that nothing more can be said about them.
  bool is_readable() const;

  // Whether rows can replace or empty whole objects, for which they must know what is there now.
  bool needs_current_items() const;
  void set_current_items(const Project& project) { current_ = project; }

  void produce(std::size_t first, std::size_t last,
               const Sequence<Patch<Item>>::Receiver& receive) const;

  // The cell that a path into a row's item came from.
  Problem place(std::size_t row, std::span<const std::string> path) const;

 private:
  // The columns as a tree of their paths.
  struct Node {
    std::string_view key;
    std::optional<std::size_t> column;
    std::vector<Node> children;
    bool is_map = false;  // Blank cells remove their own keys, not the whole.
  };

  void add_to_tree(std::size_t column);
  void find_ambiguous_numbers();
  Problem in_cell(std::size_t row, std::size_t column, std::string message) const;

  Cell::Kind fullest(const Node& node, std::span<const Cell> cells) const;
  Value current_item(std::span<const Cell> cells, Document& row) const;
  static bool covers(const Node& node, Value current);
  void write(const Node& node, std::span<const Cell> cells, Value current, Document& row) const;
  void write_cell(std::string_view key, const Column& column, const Cell& cell, Value current,
                  Document& row) const;
  std::string_view known_spelling(const Column& column, std::string_view text, Document& row) const;

  std::string file_;
  std::unique_ptr<Table> table_;
  Mapping mapping_;
  Node root_{.is_map = true};
  std::map<const Domain*, Map<std::string>> spellings_;  // By exact and by lower-case name.
  Problems problems_;
  std::optional<Project> current_;
};

}  // namespace satchel
