#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/locator.h"
#include "base/text.h"
#include "formats/table.h"

namespace satchel {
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
Value find_rows(Value root, std::vector<std::string>& notes) {
  if (root.is_list()) return root;
  if (!root.is_map())
    throw Error(ErrorCode::invalid, "a JSON table is a list of objects, not " + root.brief());
  std::vector<Value> groups;
  for (const Value member : root) {
    if (is_group_of_rows(member)) groups.push_back(member);
  }
  if (const Value items = root["items"]; items.is_list() || is_group_of_rows(items)) {
    for (const Value other : groups) {
      if (other.key() != "items")
        notes.push_back(fmt::format("read \"items\", and passed over {}", quote(other.key())));
    }
    return items;
  }
  if (holds_only_rows(root) && groups.size() < root.size()) return root;
  if (root["id"].exists()) return {};
  if (groups.size() == 1) return groups.front();
  throw Error(ErrorCode::invalid,
              "cannot tell which part holds the items; make them the whole file, or put them under "
              "\"items\"");
}

class JsonTable final : public Table {
 public:
  explicit JsonTable(Document document) : document_(std::move(document)) {
    const Value container = find_rows(document_.root(), notes);
    if (!container.exists()) add_row(document_.root());
    for (const Value row : container) {
      if (!row.is_null()) add_row(row);
    }
    if (!container.is_map()) return;
    id_column_ =
        std::ranges::find_if(
            headers, [](const std::string& key) { return equal_ignoring_case(key, "id"); }) -
        headers.begin();
    if (id_column_ == headers.size()) headers.emplace_back("id");
  }

  std::size_t rows() const override { return rows_.size(); }

  void read(std::size_t row, std::span<Cell> cells) const override {
    std::ranges::fill(cells, Cell());
    std::size_t column = 0;
    for (const Value member : rows_[row]) {
      column = column_of(member.key(), column);
      cells[column++] = {member.is_null() ? Cell::Kind::blank : Cell::Kind::typed, member.text(),
                         member};
    }
    if (id_column_ && !cells[*id_column_].is_filled())
      cells[*id_column_] = {Cell::Kind::text, rows_[row].key()};
  }

  Problem place(std::optional<std::size_t> row) const override {
    if (!row) return {};
    return {.line = line_of(rows_[*row]), .row = static_cast<std::int64_t>(*row) + 1};
  }

 private:
  std::int64_t line_of(Value value) const {
    if (!locator_) locator_.emplace(document_, "");
    return locator_->line_of(value);
  }

  // Rows mostly list their keys in the same order.
  std::size_t column_of(std::string_view key, std::size_t likely) const {
    if (likely < columns_.size() && headers[likely] == key) return likely;
    const auto found = columns_.find(key);
    return found == columns_.end() ? columns_.size() : found->second;
  }

  void add_row(Value row) {
    if (!row.is_map()) {
      problems.push_back(
          {.message = "a row must be an object, not " + row.brief(), .line = line_of(row)});
      return;
    }
    rows_.push_back(row);
    std::size_t column = 0;
    for (const Value member : row) {
      column = column_of(member.key(), column);
      if (column++ < columns_.size()) continue;
      if (columns_.size() == kMaxColumns) {
        throw Error(ErrorCode::too_large,
                    fmt::format("its rows have more than {} different keys", kMaxColumns));
      }
      columns_.emplace(member.key(), headers.size());
      headers.emplace_back(member.key());
    }
  }

  Document document_;
  std::vector<Value> rows_;
  std::unordered_map<std::string_view, std::size_t> columns_;
  std::optional<std::size_t> id_column_;    // Where a row's key goes, if it has no id of its own.
  mutable std::optional<Locator> locator_;  // Made for the first problem.
};

}  // namespace

std::unique_ptr<Table> read_json_table(Document document) {
  return std::make_unique<JsonTable>(std::move(document));
}

}  // namespace satchel
