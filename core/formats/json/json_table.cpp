#include "formats/json/json_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/json/locator.h"
#include "base/text/text.h"
#include "formats/json/json_path.h"

namespace satchel::formats {
namespace {

bool holds_only_rows(Value container) {
  for (const Value member : container) {
    if (!member.is_map() && !member.is_null()) return false;
  }
  return container.size() > 0;
}

bool is_group_of_rows(Value member) {
  return holds_only_rows(member) && !member["properties"].exists();
}

// The list or map whose members are the rows, or nothing if the root is itself the only row.
Value guess_rows(Value root) {
  if (root.is_list()) return root;
  if (!root.is_map())
    throw Error(ErrorCode::invalid, "a JSON table is a list of objects, not " + root.brief());
  std::vector<Value> groups;
  for (const Value member : root) {
    if (is_group_of_rows(member)) groups.push_back(member);
  }
  if (const Value items = root["items"]; items.is_list() || is_group_of_rows(items)) return items;
  if (holds_only_rows(root) && groups.size() < root.size()) return root;
  if (root["id"].exists()) return {};
  if (groups.size() == 1) return groups.front();
  throw Error(ErrorCode::invalid,
              "cannot tell which part holds the items; give its path with --rows-at");
}

// CastleDB keeps its tables as named sheets. In other files a sheet is a key.
std::optional<std::string> path_to_rows(Value root, const TableRules& rules) {
  if (rules.rows_at) return rules.rows_at;
  if (rules.sheet.size() > 1)
    throw Error(ErrorCode::invalid,
                "JSON is read one sheet at a time; list each in a mapping file");
  if (!values_at(root, "sheets.0.lines").empty())
    return fmt::format("sheets[name={}].lines",
                       rules.sheet.empty() ? "items" : rules.sheet.front());
  return rules.sheet.empty() ? std::nullopt : std::optional(rules.sheet.front());
}

class JsonTable final : public Table {
 public:
  JsonTable(std::shared_ptr<const Document> document, const TableRules& rules)
      : document_(std::move(document)), locator_(*document_, "") {
    const Value root = document_->root();
    if (const std::optional<std::string> path = path_to_rows(root, rules)) {
      sheet = *path;
      title = *path;
      const std::vector<PathMatch> containers = values_at(root, sheet);
      if (containers.empty()) throw Error(ErrorCode::invalid, "it has nothing at " + quote(sheet));
      for (const PathMatch& container : containers) add_rows(container);
    } else if (const Value container = guess_rows(root); container.exists()) {
      title = container.key();
      add_rows({container});
    } else {
      json_offsets.push_back(root.offset());
      add_row(root);
    }
    if (keys_.empty()) return;
    const auto is_id = [](const std::string& key) { return equal_ignoring_case(key, "id"); };
    id_column_ = std::ranges::find_if(headers, is_id) - headers.begin();
    if (id_column_ == headers.size()) headers.emplace_back("id");
  }

  std::size_t rows() const override { return rows_.size(); }

  void read(std::size_t row, std::span<Cell> cells) const override {
    std::ranges::fill(cells, Cell());
    const bool is_in_order = in_order_[row];
    std::size_t column = 0;
    for (const Value member : rows_[row]) {
      if (!is_in_order) column = column_of(member.key(), column);
      cells[column++] = Cell::of(member);
    }
    if (row < keys_.size() && !keys_[row].empty() && !cells[id_column_].is_filled())
      cells[id_column_] = {Cell::Kind::text, keys_[row]};
  }

  std::int64_t number_of(std::size_t row) const override { return locator_.line_of(rows_[row]); }

  Problem place(std::optional<std::size_t> row, std::optional<std::size_t> column) const override {
    Problem found{.column = column ? headers[*column] : ""};
    if (row) std::tie(found.line, found.row) = std::pair(number_of(*row), *row + 1);
    return found;
  }

 private:
  // Rows mostly list their keys in the same order, so the expected column is tried first.
  std::size_t column_of(std::string_view key, std::size_t likely) const {
    if (likely < columns_.size() && headers[likely] == key) return likely;
    const auto found = columns_.find(key);
    return found == columns_.end() ? columns_.size() : found->second;
  }

  // A row with no id of its own takes its key as its id. If the path has a *, the key includes what
  // that matched.
  void add_rows(const PathMatch& container) {
    json_offsets.push_back(container.value.offset());
    if (!container.value.is_list() && !holds_only_rows(container.value)) {
      if (add_row(container.value)) give_key(container.key);
      return;
    }
    std::size_t index = 0;
    for (const Value row : container.value) {
      const std::string key =
          container.value.is_map() ? std::string(row.key()) : std::to_string(index++);
      if (row.is_null() || !add_row(row)) continue;
      if (container.value.is_map()) {
        give_key(key);
      } else if (!container.key.empty()) {
        give_key(container.key + '.' + key);
      }
    }
  }

  void give_key(std::string key) {
    keys_.resize(rows_.size());
    keys_.back() = std::move(key);
  }

  bool add_row(Value row) {
    if (!row.is_map()) {
      problems.push_back({.message = "a row must be an object, not " + row.brief(),
                          .line = locator_.line_of(row)});
      return false;
    }
    rows_.push_back(row);
    bool is_in_order = true;
    std::size_t next = 0;
    for (const Value member : row) {
      const std::size_t column = column_of(member.key(), next);
      if (column == columns_.size()) add_column(member.key());
      is_in_order = is_in_order && column == next;
      next = column + 1;
    }
    in_order_.push_back(is_in_order);
    return true;
  }

  void add_column(std::string_view key) {
    if (columns_.size() == kMaxColumns) {
      throw Error(ErrorCode::too_large,
                  fmt::format("its rows have more than {} different keys", kMaxColumns));
    }
    columns_.emplace(key, headers.size());
    headers.emplace_back(key);
  }

  std::shared_ptr<const Document> document_;
  Locator locator_;
  std::vector<Value> rows_;
  std::vector<bool> in_order_;  // Whether each row's keys are the first headers, in their order.
  std::vector<std::string> keys_;
  std::unordered_map<std::string_view, std::size_t> columns_;
  std::size_t id_column_ = 0;
};

}  // namespace

std::unique_ptr<Table> read_json_table(std::shared_ptr<const Document> document,
                                       const TableRules& rules) {
  return std::make_unique<JsonTable>(std::move(document), rules);
}

}  // namespace satchel::formats
