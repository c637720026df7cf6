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

// The list or map whose members are the rows, or nothing if the root is itself the only row.
Value find_rows(Value root) {
  if (root.is_list()) return root;
  if (!root.is_map())
    throw Error(ErrorCode::invalid, "a JSON table is a list of objects, not " + root.brief());
  if (root["items"].is_list()) return root["items"];
  if (holds_only_rows(root["items"])) return root["items"];
  if (holds_only_rows(root)) return root;
  if (root["id"].exists()) return {};
  std::vector<Value> lists;
  for (const Value member : root) {
    if (member.is_list() && holds_only_rows(member)) lists.push_back(member);
  }
  if (lists.size() == 1) return lists.front();
  throw Error(ErrorCode::invalid,
              "cannot tell which part holds the items; make them the whole file, or put them under "
              "\"items\"");
}

class JsonTable final : public Table {
 public:
  explicit JsonTable(Document document) : document_(std::move(document)) {
    const Value container = find_rows(document_.root());
    if (!container.exists()) add_row(document_.root());
    for (const Value row : container) {
      if (!row.is_null()) add_row(row);
    }
    const bool has_id = std::ranges::any_of(
        headers, [](const std::string& key) { return equal_ignoring_case(key, "id"); });
    keyed_ = container.is_map() && !has_id;
    if (keyed_) headers.emplace_back("id");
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
    if (keyed_) cells.back() = {Cell::Kind::text, rows_[row].key()};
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
  bool keyed_ = false;
  mutable std::optional<Locator> locator_;  // Made for the first problem.
};

}  // namespace

std::unique_ptr<Table> read_json_table(Document document) {
  return std::make_unique<JsonTable>(std::move(document));
}

}  // namespace satchel
