#include <fmt/format.h>

#include "base/json/json.h"
#include "base/text/text.h"
#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"
#include "cli/client/staleness.h"
#include "protocol/commands/edit/item_query.h"

namespace satchel::cli {
namespace {

constexpr std::size_t kWidestCell = 48;

std::vector<std::string> column_names(const Invocation& invocation, std::string_view option) {
  std::vector<std::string> names;
  for (const std::string& list : invocation.all(option)) {
    for (const std::string_view name : split(list, ",")) names.emplace_back(trim(name));
  }
  return names;
}

std::string text_of(Value value, bool is_id) {
  if (value.is_null() || ((value.is_list() || value.is_map()) && value.size() == 0)) return "";
  std::string text = value.is_list() || value.is_map() ? to_json(value) : std::string(value.text());
  if (is_id || count_characters(text) <= kWidestCell) return text;
  return fmt::format("{:.{}}…", text, kWidestCell - 1);
}

// A column of numbers is aligned to the right.
void add_column(std::string_view name, Value items, std::vector<Line>& rows) {
  std::size_t width = count_characters(name);
  bool all_numbers = true;
  auto row = rows.begin();
  row->push_back({std::string(name), Tone::strong});
  for (const Value item : items) {
    const Value value = item[name];
    (++row)->push_back({text_of(value, name == "id"), name == "id" ? Tone::key : Tone::plain});
    all_numbers = all_numbers && (value.is_number() || value.is_null());
    width = std::max(width, value.text().size());
  }
  if (!all_numbers) return;
  for (Line& line : rows) {
    std::string& text = line.back().text;
    if (!text.empty()) text.insert(0, width - std::min(width, count_characters(text)), ' ');
  }
}

void print_items(const Invocation& invocation, Value result) {
  const Value items = result["items"];
  std::vector<Line> rows(items.size() + 1);
  for (const Value column : result["columns"]) add_column(column.text(), items, rows);
  if (items.size() > 0) invocation.out.table(rows);
  invocation.out.flush();
  const auto matched = decode<std::int64_t>(result["matched"]);
  const auto total = decode<std::int64_t>(result["total"]);
  std::string count = counted(matched, "item");
  if (std::ssize(items) < matched) count = fmt::format("the first {} of {}", items.size(), count);
  if (matched < total) count += fmt::format(", out of {}", fmt::group_digits(total));
  invocation.err.line({{count, Tone::faint}});
}

int run_items(Invocation& invocation) {
  const protocol::ItemQuery query{.search = invocation.text("SEARCH").value_or(""),
                                  .category = invocation.text("--category"),
                                  .where = invocation.all("--where"),
                                  .sort = column_names(invocation, "--sort"),
                                  .columns = column_names(invocation, "--columns"),
                                  .limit = invocation.number("--limit", 0)};
  const Connection& connection = invocation.connection();
  connection.require_project();
  require_current(invocation, connection);
  // It is sent as JSON, so that the category is given the project's spelling.
  const Document params = parse_json(encode(query, true));
  invocation.show(
      connection.client->send(invocation.request("item.query", protocol::Params(params.root()))),
      [&](Value reply) { print_items(invocation, reply["result"]); });
  return 0;
}

}  // namespace

Verb items_verb() {
  return {
      "items",
      "List, filter and sort the items as a table",
      {positional("SEARCH", "Words in the id, name, category, description or text properties",
                  Argument::Takes::one_or_none),
       option("--category", "NAME", "Only this category"),
       repeatable("--where", "CONDITION",
                  "Such as 'weight>2', with = != < <= > >= or ~; may be repeated"),
       option("--sort", "A,B", "Fields or properties; -value is highest first"),
       option("--columns", "A,B", "Fields or properties to show"),
       option("--limit", "N", "Show at most this many")},
      "satchel items potion\nsatchel items --where 'weight>2' --sort -value --limit 10\nsatchel "
      "items --category Food --columns id,name,heal",
      run_items};
}

}  // namespace satchel::cli
