#include "formats/tables/unused.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "formats/tables/columns/cell_values.h"

namespace satchel::formats {
namespace {

bool holds_any(Value value, const std::set<std::size_t>& offsets) {
  if (offsets.contains(value.offset())) return true;
  for (const Value member : value) {
    if (holds_any(member, offsets)) return true;
  }
  return false;
}

bool is_empty(Value value) { return value.size() == 0 && value.text().empty(); }

// Each path is one that --rows-at would take.
std::string path_to(Value member, const std::string& parent, std::optional<std::size_t> index) {
  if (index && member["name"].is_text())
    return fmt::format("{}[name={}]", parent, member["name"].text());
  const std::string step = index ? std::to_string(*index) : std::string(member.key());
  return parent.empty() ? step : parent + '.' + step;
}

void list_unused(Value value, const std::string& path, const std::set<std::size_t>& read,
                 std::vector<std::string>& unused) {
  if (read.contains(value.offset())) return;
  std::size_t index = 0;
  for (const Value member : value) {
    std::string own =
        path_to(member, path, value.is_list() ? std::optional(index++) : std::nullopt);
    const bool is_in_path = member.key() == "name" && path.ends_with(']');
    if (holds_any(member, read)) {
      list_unused(member, own, read, unused);
    } else if (!is_empty(member) && !is_in_path) {
      unused.push_back(std::move(own));
    }
  }
}

void list_unused_keys(Value amounts, const std::string& header, std::set<std::string>& unused) {
  const std::optional<Amount> amount = amount_in(amounts);
  for (const Value member : amounts) {
    if (!amount) {
      list_unused_keys(member, header, unused);
    } else if (member.key() != amount->id.key() && member.key() != amount->count.key()) {
      unused.insert(fmt::format("{}.{}", header, member.key()));
    }
  }
}

}  // namespace

Note passed_over(std::string_view noun, const std::vector<std::string>& names) {
  constexpr std::size_t kMostListed = 50;
  if (names.empty()) return std::nullopt;
  const std::span listed = std::span(names).first(std::min(names.size(), kMostListed));
  return fmt::format("passed over {}: {}{}", counted(names.size(), noun), fmt::join(listed, ", "),
                     listed.size() < names.size() ? ", …" : "");
}

Note unused_sheets(const std::vector<SheetName>& sheets, const std::set<std::string>& read) {
  std::vector<std::string> unused;
  for (const auto& [name, is_hidden] : sheets) {
    if (!read.contains(name)) unused.push_back(is_hidden ? name + " (hidden)" : name);
  }
  return passed_over("other sheet", unused);
}

Note unused_members(Value root, const std::set<std::size_t>& read) {
  std::vector<std::string> unused;
  list_unused(root, "", read, unused);
  return passed_over("other member", unused);
}

Note unused_keys_of_amounts(const Table& table, const std::vector<Column>& columns) {
  std::set<std::string> unused;
  std::vector<Cell> cells(columns.size());
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (!columns[column].counts_items()) continue;
    for (std::size_t row = 0; row < table.rows(); ++row) {
      table.read(row, cells);
      Document holder;
      list_unused_keys(structure_in(cells[column], holder), columns[column].header, unused);
    }
  }
  return passed_over("key", {unused.begin(), unused.end()});
}

}  // namespace satchel::formats
