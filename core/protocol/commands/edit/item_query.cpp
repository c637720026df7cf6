#include "protocol/commands/edit/item_query.h"

#include <fmt/format.h>

#include <set>

#include "base/json/json.h"
#include "base/text/number.h"
#include "base/text/text.h"
#include "protocol/dispatch/command.h"

namespace satchel::protocol {
namespace {

constexpr std::string_view kPropertyPrefix = "properties.";
constexpr auto kUsualColumns =
    std::to_array<std::string_view>({"id", "name", "category", "stack", "value"});

// A value as it is compared. Numbers come before text, whose case is ignored, and blanks last.
struct Key {
  enum class Kind : std::uint8_t { number, text, blank };

  Kind kind = Kind::blank;
  long double number = 0;  // Holds every 64-bit integer.
  std::string text;

  static Key of_text(std::string_view text) {
    return {text.empty() ? Kind::blank : Kind::text, 0, lowercase(text)};
  }
  static Key of_word(std::string_view word) {
    Key key = of_text(word);
    if (const auto whole = parse_integer(word)) return {Kind::number, 1.0L * *whole, key.text};
    if (const auto real = parse_double(word)) return {Kind::number, *real, key.text};
    return key;
  }
  static Key of_json(std::string_view json) {
    if (!json.starts_with('"')) return json == "null" ? Key() : of_word(json);
    if (json.find('\\') == std::string_view::npos) return of_text(json.substr(1, json.size() - 2));
    return of_text(parse_json(std::string(json)).root().text());
  }

  std::partial_ordering operator<=>(const Key& other) const {
    if (kind != other.kind) return kind <=> other.kind;
    return kind == Kind::number ? number <=> other.number : text <=> other.text;
  }
};

// One of an item's fields, or else a property.
struct QueryColumn {
  std::string name;
  const Field* field = nullptr;
  std::string property;

  static QueryColumn named(std::string_view name) {
    const std::size_t prefix = name.starts_with(kPropertyPrefix) ? kPropertyPrefix.size() : 0;
    return {std::string(name), type_of<Item>().outline.field(name),
            std::string(name.substr(prefix))};
  }
  static QueryColumn of_property(const std::string& property) {
    const QueryColumn plain = named(property);
    const bool is_clear = plain.field == nullptr && plain.property == property;
    return is_clear ? plain : named(std::string(kPropertyPrefix) + property);
  }

  FreeValue value_in(const Item& item) const {
    if (field == nullptr) {
      const auto found = item.properties.find(property);
      return found == item.properties.end() ? FreeValue() : found->second;
    }
    FreeValue value{""};
    JsonWriter json(value.json);
    field->type->write(field->in(&item), {json});
    return value;
  }
  Key key_in(const Item& item) const { return Key::of_json(value_in(item).json); }
};

struct Condition {
  QueryColumn column;
  std::string_view relation;
  Key operand;

  static Condition read(std::string_view text, const Path& path) {
    const std::size_t at = text.find_first_of("!<>=~");
    for (const std::string_view relation : {"!=", "<=", ">=", "==", "=", "<", ">", "~"}) {
      if (at == 0 || at == std::string_view::npos || !text.substr(at).starts_with(relation))
        continue;
      return {QueryColumn::named(trim(text.substr(0, at))), relation,
              Key::of_word(trim(text.substr(at + relation.size())))};
    }
    throw error_at(
        ErrorCode::invalid, path.pointer(),
        fmt::format("{} is not a condition; write one such as weight>2, with =, !=, <, <=, >, >= "
                    "or ~ for contains",
                    quote(text)));
  }

  bool holds_for(const Item& item) const {
    const Key key = column.key_in(item);
    if (relation == "~") return key.text.find(operand.text) != std::string::npos;
    if (relation.front() == '<' || relation.front() == '>') {
      if (key.kind != operand.kind) return false;
      if (std::is_eq(key <=> operand)) return relation.ends_with('=');
      return (key < operand) == (relation.front() == '<');
    }
    // The ids 007 and 7 differ, though the numbers do not.
    const bool equal =
        key.kind == Key::Kind::text ? key.text == operand.text : std::is_eq(key <=> operand);
    return equal != (relation == "!=");
  }
};

struct QueryRow {
  Record record;
  std::vector<Key> keys;
};

class ItemFilter {
 public:
  ItemFilter(const Project& project, const ItemQuery& params) : project_(project), params_(params) {
    if (params.category && !project.defines(kCategories, *params.category))
      throw error_at(ErrorCode::invalid, "/category",
                     project.no_such(kCategories, *params.category));
    const Path where("where");
    for (std::size_t index = 0; index < params.where.size(); ++index)
      conditions_.push_back(Condition::read(params.where[index], Path(where, index)));
    for (const std::string_view name : params.sort)
      order_.emplace_back(QueryColumn::named(name.substr(name.starts_with('-') ? 1 : 0)),
                          name.starts_with('-'));
    for (const std::string_view word : split(params.search, " ")) {
      if (!word.empty()) words_.push_back(lowercase(word));
    }
    for (const Property& declared : project.properties()) properties_.emplace(declared.id, false);
  }

  // Those that match, in order.
  std::vector<QueryRow> rows() {
    std::vector<QueryRow> found;
    project_.scan(kItems, [&](const Record& record) {
      const auto item = unpack<Item>(record);
      const bool wanted = matches(item);
      for (const auto& property : item.properties) properties_[property.first] |= wanted;
      if (!wanted) return true;
      QueryRow& row = found.emplace_back(QueryRow{record});
      for (const auto& [column, descending] : order_) row.keys.push_back(column.key_in(item));
      return true;
    });
    for (const Condition& condition : conditions_) check(condition.column, "/where");
    for (const auto& [column, descending] : order_) check(column, "/sort");
    if (!order_.empty())
      std::ranges::stable_sort(
          found, [&](const QueryRow& a, const QueryRow& b) { return precedes(a, b); });
    return found;
  }

  // Call rows() first, which finds the properties.
  std::vector<QueryColumn> columns() const {
    std::vector<QueryColumn> all;
    const auto add = [&](const QueryColumn& column) {
      if (std::ranges::count(all, column.name, &QueryColumn::name) == 0) all.push_back(column);
    };
    for (const std::string& name : params_.columns)
      add(check(QueryColumn::named(name), "/columns"));
    if (!all.empty()) return all;
    for (const std::string_view name : kUsualColumns) add(QueryColumn::named(name));
    for (const Condition& condition : conditions_) add(condition.column);
    for (const auto& [column, descending] : order_) add(column);
    for (const auto& [property, is_shown] : properties_) {
      if (is_shown) add(QueryColumn::of_property(property));
    }
    return all;
  }

 private:
  bool matches(const Item& item) const {
    if (params_.category && item.category != *params_.category) return false;
    if (!std::ranges::all_of(conditions_, [&](const auto& one) { return one.holds_for(item); }))
      return false;
    if (words_.empty()) return true;
    std::string text = item.id + '\n' + item.name + '\n' + item.category + '\n' + item.description;
    for (const auto& [name, value] : item.properties) {
      if (value.json.starts_with('"')) text += '\n' + Key::of_json(value.json).text;
    }
    text = lowercase(text);
    return std::ranges::all_of(
        words_, [&](const std::string& word) { return text.find(word) != std::string::npos; });
  }

  bool precedes(const QueryRow& left, const QueryRow& right) const {
    for (std::size_t index = 0; index < order_.size(); ++index) {
      const std::partial_ordering order = left.keys[index] <=> right.keys[index];
      const bool reversed = order_[index].second && left.keys[index].kind == right.keys[index].kind;
      if (std::is_neq(order)) return std::is_lt(order) != reversed;
    }
    return false;
  }

  // A misspelt column would otherwise match nothing, and say nothing.
  QueryColumn check(const QueryColumn& column, std::string pointer) const {
    if (column.field != nullptr || properties_.contains(column.property)) return column;
    Suggestion suggestion(column.property);
    for (const std::string_view name : Fields<Item>::get().names()) suggestion.consider(name);
    for (const auto& property : properties_) suggestion.consider(property.first);
    throw error_at(
        ErrorCode::invalid, std::move(pointer),
        fmt::format("no item has a field or property {}{}", quote(column.name), suggestion.hint()));
  }

  const Project& project_;
  const ItemQuery& params_;
  std::vector<Condition> conditions_;
  std::vector<std::pair<QueryColumn, bool>> order_;  // Each with whether it descends.
  std::vector<std::string> words_;
  Map<bool> properties_;  // Each with whether an item that matches has it.
};

struct QueryResult {
  std::vector<std::string> columns;
  Sequence<Map<FreeValue>> items;
  std::int64_t matched = 0;
  std::int64_t total = 0;

  static void describe(Fields<QueryResult>& fields) {
    fields.add("columns", &QueryResult::columns, "Their names, in order");
    fields.add("items", &QueryResult::items, "The values of each, by column; null is left out");
    fields.add("matched", &QueryResult::matched, "How many there are without the limit");
    fields.add("total", &QueryResult::total, "How many the library has");
  }
};

QueryResult query(const Project& project, const ItemQuery& params) {
  ItemFilter search(project, params);
  std::vector<QueryRow> rows = search.rows();
  const std::vector<QueryColumn> columns = search.columns();
  QueryResult result{.matched = std::ssize(rows),
                     .total = static_cast<std::int64_t>(project.count(kItems))};
  for (const QueryColumn& column : columns) result.columns.push_back(column.name);
  rows.resize(std::min(result.matched, params.limit.value_or(INT64_MAX)));
  result.items =
      Sequence<Map<FreeValue>>::made_from(std::move(rows), [columns](const QueryRow& row) {
        const auto item = unpack<Item>(row.record);
        Map<FreeValue> values;
        for (const QueryColumn& column : columns) {
          if (FreeValue value = column.value_in(item); value != FreeValue())
            values.emplace(column.name, std::move(value));
        }
        return values;
      });
  return result;
}

}  // namespace

void ItemQuery::describe(Fields<ItemQuery>& fields) {
  fields.add("search", &ItemQuery::search,
             "Words that must all be in the id, name, category, description or text properties");
  fields.add("category", &ItemQuery::category, "Only this category");
  fields.add("where", &ItemQuery::where,
             "Conditions such as weight>2, with =, !=, <, <=, >, >= or ~ for contains");
  fields.add("sort", &ItemQuery::sort, "Fields or properties; -value is highest first");
  fields.add("columns", &ItemQuery::columns,
             "Fields or properties to give; by default the usual fields and every property");
  fields.add("limit", &ItemQuery::limit, "Give at most this many").at_least(0);
}

Commands item_query_commands() {
  return {
      command<query>("item.query", "Filter and sort the items as a table",
                     R"({"where": ["value>=10"], "sort": ["-value"], "limit": 20})"),
  };
}

}  // namespace satchel::protocol
