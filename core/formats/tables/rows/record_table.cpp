#include "formats/tables/rows/record_table.h"

#include "base/json/json.h"
#include "formats/names.h"
#include "formats/tables/columns/cell_text.h"
#include "formats/tables/rows/row_kinds.h"
#include "model/edit/spelling.h"

namespace satchel::formats {

using Kind = Value::Kind;

RecordTable::RecordTable(ShapedTable shaped, const TableRules& rules, const Vocabulary& vocabulary)
    : plan_(plan_columns(shaped, rules, vocabulary)),
      table_(std::move(shaped.table)),
      values_(vocabulary) {
  for (std::size_t column = 0; column < plan_.columns.size(); ++column) add_to_tree(column);
}

std::vector<std::string> RecordTable::notes() const {
  std::vector<std::string> all = table_->notes;
  all.insert(all.end(), plan_.notes.begin(), plan_.notes.end());
  return all;
}

Problems RecordTable::problems() const {
  Problems all = table_->problems;
  all.insert(all.end(), plan_.problems.begin(), plan_.problems.end());
  std::ranges::move(unreadable_cells(*table_, plan_.columns), std::back_inserter(all));
  return all;
}

bool RecordTable::needs_current_items() const {
  return std::ranges::any_of(plan_.columns, [](const Column& column) {
    const bool is_part = column.path.size() > (column.is_property ? 2 : 1);
    return is_part || column.holds_objects;
  });
}

FileRecords RecordTable::rows() const {
  FileRecords records{&kItems,
                      {table_->rows(), std::bind_front(&RecordTable::produce, this)},
                      {},
                      std::bind_front(&RecordTable::place, this)};
  records.rows.reserve(table_->rows());
  for (std::size_t row = 0; row < table_->rows(); ++row)
    records.rows.push_back(table_->number_of(row));
  return records;
}

const RecordTable::Node* RecordTable::Node::child(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Node::key);
  return found == children.end() ? nullptr : &*found;
}

void RecordTable::add_to_tree(std::size_t column) {
  Node* node = &root_;
  const Outline* outline = &outline_of(plan_.kind);
  for (const std::string& key : plan_.columns[column].path) {
    const Field* field = outline != nullptr ? outline->field(key) : nullptr;
    outline = field != nullptr ? &field->type->outline.unwrapped() : nullptr;
    const auto child = std::ranges::find(node->children, key, &Node::key);
    node = child != node->children.end() ? &*child : &node->children.emplace_back(Node{key});
    node->is_map = outline != nullptr && outline->shape == Shape::map;
  }
  if (node != &root_) node->column = column;
}

void RecordTable::produce(std::size_t first, std::size_t last,
                          const Sequence<Value>::Receiver& receive) const {
  std::vector<Cell> cells(plan_.columns.size());
  const Node* const ids = root_.child("id");
  Document row;
  for (std::size_t index = first; index < last; ++index) {
    table_->read(index, cells);
    row.clear();
    row.open(Kind::map, {});
    const std::string_view id = plan_.ids_from || current_ ? id_of(cells, row) : "";
    if (plan_.ids_from && !id.empty()) row.add(Kind::text, "id", id);
    const Record* old =
        current_ ? current_->find_record(key_for(kItems, spelling_in(*current_, kItems, id)))
                 : nullptr;
    const Value current =
        old != nullptr ? row.keep(parse_json(encode(unpack<Item>(*old), true))) : Value();
    for (const Node& field : root_.children) {
      // A blank cell usually resets its field. A blank id is left out instead, so that it is
      // reported as missing.
      if (&field != ids || fullest_cell(field, cells).is_filled())
        write(field, cells, current[field.key], row);
    }
    row.close();
    receive(row.root());
  }
}

Problem RecordTable::place(std::size_t row, std::span<const std::string> path) const {
  const Node* node = &root_;
  for (const std::string& key : path) {
    if (node->child(key) == nullptr) break;
    node = node->child(key);
  }
  // A property that the row lacks is in no column.
  if (node->is_map && !node->column && path.size() > 1) return table_->place(row, {});
  while (node != &root_ && !node->column) node = &node->children.front();
  const bool made_id = node == &root_ && !path.empty() && path.front() == "id";
  return table_->place(row, made_id ? plan_.ids_from : node->column);
}

std::string_view RecordTable::id_of(std::span<const Cell> cells, Document& row) const {
  if (plan_.ids_from) return row.keep(id_from_name(text_in(cells[*plan_.ids_from].text, row)));
  const Node* ids = root_.child("id");
  return ids != nullptr && ids->column ? text_in(cells[*ids->column].text, row) : "";
}

// Of the cells for this part, returns a filled one if there is any, or else a blank one.
Cell RecordTable::fullest_cell(const Node& node, std::span<const Cell> cells) const {
  Cell fullest = node.column ? cells[*node.column] : Cell();
  for (const Node& child : node.children) {
    if (fullest.is_filled()) break;
    const Cell cell = fullest_cell(child, cells);
    if (cell.kind != Cell::Kind::absent) fullest = cell;
  }
  return fullest;
}

// Whether the table has a column for everything that is set in this part.
bool RecordTable::covers(const Node& node, Value current) {
  if (node.column) return true;
  for (const Value member : current) {
    const Node* child = node.child(member.key());
    if (child == nullptr || !covers(*child, member)) return false;
  }
  return true;
}

void RecordTable::write(const Node& node, std::span<const Cell> cells, Value current,
                        Document& row) const {
  const Cell::Kind kind =
      node.children.empty() ? cells[*node.column].kind : fullest_cell(node, cells).kind;
  if (kind == Cell::Kind::absent) return;
  if (kind == Cell::Kind::blank &&
      (node.children.empty() || (!node.is_map && covers(node, current))))
    return row.add(Kind::null, node.key, {});
  // A column of properties sets each one separately, so those that the cell does not mention are
  // kept.
  const bool is_loose = node.is_map && node.key == "properties";
  if (node.children.empty() && !is_loose)
    return values_.write(node.key, plan_.columns[*node.column], cells[*node.column], current, row);

  // A column for the whole and columns for its parts make one object.
  const bool has_whole = node.column && cells[*node.column].is_filled();
  const Value whole = has_whole ? structure_in(cells[*node.column], row) : Value();
  if (has_whole && !whole.is_map())
    return values_.write(node.key, plan_.columns[*node.column], cells[*node.column], current, row);
  row.open(Kind::map, node.key);
  for (const Node& child : node.children) write(child, cells, current[child.key], row);
  for (const Value member : whole)
    values_.write(member.key(), Column(), Cell::of(member), current[member.key()], row);
  row.close();
}

}  // namespace satchel::formats
