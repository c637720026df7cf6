#include "formats/item_table.h"

#include <fmt/format.h>

#include "base/json.h"
#include "base/number.h"
#include "base/text.h"

namespace satchel {
namespace {

using Kind = Value::Kind;

// "Iron Sword +1" becomes iron_sword_+1: signs stay, or it would clash with "Iron Sword -1".
std::string id_from_name(std::string_view name) {
  std::string id;
  for (const char c : lowercase(trim(name))) {
    const bool separates = std::string_view(" \t\n_,.:;/()[]\"").find(c) != std::string_view::npos;
    if (c != '\'' && (!separates || (!id.empty() && id.back() != '_'))) id += separates ? '_' : c;
  }
  return id.ends_with('_') ? id.substr(0, id.size() - 1) : id;
}

void write_number(std::string_view key, const Column& column, std::string_view text,
                  Document& row) {
  if (column.decimal != ',' && is_plain_number(text)) return row.add(Kind::number, key, text);
  const char mark = column.decimal.value_or(spelling_of(text) == Spelling::comma ? ',' : '.');
  std::optional<std::string> number = read_number(text, mark);
  if (!number) return row.add(Kind::text, key, text);
  row.add(Kind::number, key, row.keep(std::move(*number)));
}

// JSON typed into a cell. Null if it is not JSON, and then the project refuses the text.
Value json_in(const Cell& cell, Document& row) {
  if (cell.kind == Cell::Kind::typed && !cell.value.is_text()) return cell.value;
  if (!cell.text.starts_with('{') && !cell.text.starts_with('[')) return {};
  try {
    return row.keep(parse_json(std::string(cell.text)));
  } catch (const Error&) {
    return {};
  }
}

// An object in a cell is the whole value, so the patch also removes the keys that it no longer has.
void write_whole(std::string_view key, Value value, Value current, Document& row) {
  if (!value.is_map() || !current.is_map()) return row.add(key, value);
  row.open(Kind::map, key);
  for (const Value member : value) write_whole(member.key(), member, current[member.key()], row);
  for (const Value old : current) {
    if (!value[old.key()].exists()) row.add(Kind::null, old.key(), {});
  }
  row.close();
}

}  // namespace

ItemTable::ItemTable(std::string file, std::unique_ptr<Table> table, const TableOptions& options,
                     const Inventory& inventory, bool known_names)
    : file_(std::move(file)),
      table_(std::move(table)),
      mapping_(map_columns(*table_, options, inventory)) {
  problems_ = table_->problems;
  problems_.insert(problems_.end(), mapping_.problems.begin(), mapping_.problems.end());
  for (Problem& problem : problems_) problem.file = file_;
  for (std::size_t column = 0; column < mapping_.columns.size(); ++column) add_to_tree(column);
  find_ambiguous_numbers();
  if (!known_names) return;
  for (const Domain* domain : {&kCategories, &kSlots}) {
    for (const std::string& name : *inventory.names_in(*domain))
      spellings_[domain].emplace(lowercase(name), name);
    for (const std::string& name : *inventory.names_in(*domain)) spellings_[domain][name] = name;
  }
}

std::vector<std::string> ItemTable::notes() const {
  std::vector<std::string> all = table_->notes;
  all.insert(all.end(), mapping_.notes.begin(), mapping_.notes.end());
  return all;
}

bool ItemTable::is_readable() const {
  return mapping_.ids_from || std::ranges::count(root_.children, "id", &Node::key) != 0;
}

bool ItemTable::needs_current_items() const {
  return std::ranges::any_of(mapping_.columns, [](const Column& column) {
    const bool is_part = column.path.size() > (column.is_property ? 2 : 1);
    return is_part || (column.holds_objects && column.target() != "properties");
  });
}

// As JSON without its defaults, or absent if the project does not have it.
Value ItemTable::current_item(std::span<const Cell> cells, Document& row) const {
  if (!current_) return {};
  const std::string id =
      mapping_.ids_from
          ? id_from_name(cells[*mapping_.ids_from].text)
          : std::string(cells[*std::ranges::find(root_.children, "id", &Node::key)->column].text);
  const std::optional<Item> item = current_->find<Item>(id);
  return item ? row.keep(parse_json(encode(*item, true))) : Value();
}

// Whether the table has a column for everything that is set in this part.
bool ItemTable::covers(const Node& node, Value current) {
  if (node.column) return true;
  for (const Value member : current) {
    const auto child = std::ranges::find(node.children, member.key(), &Node::key);
    if (child == node.children.end() || !covers(*child, member)) return false;
  }
  return true;
}

void ItemTable::produce(std::size_t first, std::size_t last,
                        const Sequence<Patch<Item>>::Receiver& receive) const {
  std::vector<Cell> cells(mapping_.columns.size());
  Document row;
  for (std::size_t index = first; index < last; ++index) {
    table_->read(index, cells);
    row.clear();
    row.open(Kind::map, {});
    if (mapping_.ids_from && cells[*mapping_.ids_from].is_filled()) {
      row.add(Kind::text, "id", row.keep(id_from_name(cells[*mapping_.ids_from].text)));
    }
    const Value current = current_item(cells, row);
    for (const Node& field : root_.children) write(field, cells, current[field.key], row);
    row.close();
    receive({row.root()});
  }
}

Problem ItemTable::place(std::size_t row, std::span<const std::string> path) const {
  const Node* node = &root_;
  for (const std::string& key : path) {
    const auto child = std::ranges::find(node->children, key, &Node::key);
    if (child == node->children.end()) break;
    node = &*child;
  }
  while (node != &root_ && !node->column) node = &node->children.front();
  const bool made_id = node == &root_ && !path.empty() && path.front() == "id";
  if (const auto column = made_id ? mapping_.ids_from : node->column)
    return in_cell(row, *column, {});
  Problem problem = table_->place(row);
  problem.file = file_;
  return problem;
}

Problem ItemTable::in_cell(std::size_t row, std::size_t column, std::string message) const {
  Problem problem = table_->place(row);
  problem.file = file_;
  problem.column = mapping_.columns[column].header;
  problem.message = std::move(message);
  return problem;
}

void ItemTable::add_to_tree(std::size_t column) {
  Node* node = &root_;
  const Outline* outline = &type_of<Item>().outline;
  for (const std::string& key : mapping_.columns[column].path) {
    const Field* field = outline != nullptr ? outline->field(key) : nullptr;
    outline = field != nullptr ? &field->type->outline.unwrapped() : nullptr;
    const auto child = std::ranges::find(node->children, key, &Node::key);
    node = child != node->children.end() ? &*child : &node->children.emplace_back(Node{key});
    node->is_map = outline != nullptr && outline->shape == Shape::map;
  }
  if (node != &root_) node->column = column;
}

// 1,250 is never guessed. 1.250 is a fraction where the table can only be using decimal points.
void ItemTable::find_ambiguous_numbers() {
  const std::vector<Column>& columns = mapping_.columns;
  const auto is_numeric = [](const Column& column) {
    return column.shape == Shape::integer || column.shape == Shape::number;
  };
  const auto any_uses = [&](char mark) {
    return std::ranges::any_of(columns, [&](const Column& column) {
      return is_numeric(column) && column.decimal == mark;
    });
  };
  const bool uses_points = !any_uses(',') && (any_uses('.') || !table_->may_use_decimal_comma);
  if (std::ranges::none_of(columns, &Column::has_unsettled_numbers)) return;

  std::vector<Cell> cells(columns.size());
  for (std::size_t row = 0; row < rows(); ++row) {
    table_->read(row, cells);
    for (std::size_t index = 0; index < columns.size(); ++index) {
      const std::string_view text = cells[index].value.is_number() ? "" : cells[index].text;
      if (!columns[index].has_unsettled_numbers || !is_numeric(columns[index]) ||
          spelling_of(text) != Spelling::either)
        continue;
      if (uses_points && columns[index].shape == Shape::number &&
          text.find('.') != std::string_view::npos)
        continue;
      problems_.push_back(in_cell(
          row, index,
          fmt::format("{} is {} with --decimal point, or {} with --decimal comma; say which",
                      quote(text), *read_number(text, '.'), *read_number(text, ','))));
    }
  }
}

Cell::Kind ItemTable::fullest(const Node& node, std::span<const Cell> cells) const {
  Cell::Kind kind = node.column ? cells[*node.column].kind : Cell::Kind::absent;
  for (const Node& child : node.children) kind = std::max(kind, fullest(child, cells));
  return kind;
}

void ItemTable::write(const Node& node, std::span<const Cell> cells, Value current,
                      Document& row) const {
  const Cell::Kind kind = fullest(node, cells);
  if (kind == Cell::Kind::absent ||
      (kind == Cell::Kind::blank && node.key == "id" && node.children.empty() &&
       !mapping_.columns[*node.column].is_property)) {
    return;
  }
  if (kind == Cell::Kind::blank &&
      (node.children.empty() || (!node.is_map && covers(node, current))))
    return row.add(Kind::null, node.key, {});
  if (node.children.empty())
    return write_cell(node.key, mapping_.columns[*node.column], cells[*node.column], current, row);

  // A column for the whole, such as `properties`, and columns for its parts make one object.
  const bool has_whole = node.column && cells[*node.column].is_filled();
  const Value whole = has_whole ? json_in(cells[*node.column], row) : Value();
  if (has_whole && !whole.is_map())
    return write_cell(node.key, mapping_.columns[*node.column], cells[*node.column], current, row);
  row.open(Kind::map, node.key);
  for (const Node& child : node.children) write(child, cells, current[child.key], row);
  for (const Value member : whole) row.add(member.key(), member);
  row.close();
}

void ItemTable::write_cell(std::string_view key, const Column& column, const Cell& cell,
                           Value current, Document& row) const {
  if (key == "properties" && !column.is_property)
    current = {};  // Each property is a column of its own.
  const bool typed = cell.kind == Cell::Kind::typed;
  const bool is_spelt =
      !typed || cell.value.is_text() ||
      (cell.value.is_number() && column.shape != Shape::integer && column.shape != Shape::number);
  if (column.shape == Shape::any || !is_spelt) return write_whole(key, cell.value, current, row);
  switch (column.shape) {
    case Shape::integer:
    case Shape::number:
      return cell.text.empty() ? row.add(Kind::null, key, {})
                               : write_number(key, column, trim(cell.text), row);
    case Shape::boolean:
      if (const auto truth = read_boolean(cell.text))
        return row.add(Kind::boolean, key, *truth ? "true" : "false");
      break;
    case Shape::text:
    case Shape::choice:
      if (cell.text.empty() && column.constraints->refers_to != nullptr)
        return row.add(Kind::null, key, {});
      return row.add(
          Kind::text, key,
          known_spelling(
              column, column.constraints->refers_to != nullptr ? trim(cell.text) : cell.text, row));
    default:
      if (const Value json = json_in(cell, row); json.exists())
        return write_whole(key, json, current, row);
      if (column.shape != Shape::list) break;
      row.open(Kind::list, key);
      for (const std::string_view element : split(cell.text, ",;|\n")) {
        if (!trim(element).empty())
          row.add(Kind::text, {}, known_spelling(column, trim(element), row));
      }
      return row.close();
  }
  row.add(Kind::text, key, cell.text);
}

std::string_view ItemTable::known_spelling(const Column& column, std::string_view text,
                                           Document& row) const {
  if (column.shape == Shape::choice || !column.constraints->one_of.empty())
    return row.keep(lowercase(text));
  const auto names = spellings_.find(column.constraints->refers_to);
  if (names == spellings_.end()) return text;
  auto found = names->second.find(text);
  if (found == names->second.end()) found = names->second.find(lowercase(text));
  return found == names->second.end() ? text : found->second;
}

}  // namespace satchel
