#include "formats/lua/lua_writer.h"

#include <fmt/format.h>

// Lua limits the constants and registers of one function. A table that would exceed them is written
// as several functions, each of which fills in a part.
namespace satchel::formats {
namespace {

// A value and its key are at most two constants, of which LuaJIT allows a function 65,536.
constexpr std::size_t kValuesPerFunction = 30'000;
// A function has 250 registers. A list keeps up to 50 elements in them before it stores any.
constexpr std::size_t kRegistersPerFunction = 200;
constexpr std::size_t kPendingElements = 50;

// It uses no globals, so that the module also loads in an empty environment.
constexpr std::string_view kAssemble = R"(local function assemble(parts)
  local whole = {}
  for index = 1, #parts do parts[index](whole) end
  return whole
end
)";

// How much of a function's limits a value uses, if it is written as one table constructor.
struct Cost {
  std::size_t values = 1;
  std::size_t registers = 2;

  static Cost of(Value value) {
    Cost cost;
    std::size_t deepest = 0;
    for (const Value member : value) {
      const Cost inner = of(member);
      cost.values += inner.values;
      deepest = std::max(deepest, inner.registers);
    }
    cost.registers += deepest + (value.is_list() ? std::min(value.size(), kPendingElements) : 0);
    return cost;
  }

  bool fits() const { return values <= kValuesPerFunction && registers <= kRegistersPerFunction; }
};

// Decimal escapes mean the same in every version of Lua, and in LuaJIT.
void append_text(std::string_view text, std::string& out) {
  out += '"';
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    const bool is_control = static_cast<unsigned char>(c) < ' ' || c == '\x7F';
    if (is_control) {
      out += fmt::format("\\{:03}", static_cast<int>(c));
    } else {
      out += c;
    }
  }
  out += '"';
}

std::string key_of(std::string_view key) {
  std::string text = "[";
  append_text(key, text);
  return text += "] = ";
}

void append_value(Value value, std::string& out) {
  if (value.is_text()) return append_text(value.text(), out);
  if (value.is_null()) {
    out += "nil";
    return;
  }
  if (!value.is_list() && !value.is_map()) {
    // Lua reads the least integer as the negation of one that is too large, and so as a float.
    out += value.text() == "-9223372036854775808" ? "-9223372036854775807 - 1" : value.text();
    return;
  }
  out += '{';
  std::string_view separator;
  for (const Value member : value) {
    if (value.is_map() && member.is_null()) continue;
    out += std::exchange(separator, ", ");
    if (value.is_map()) out += key_of(member.key());
    append_value(member, out);
  }
  out += '}';
}

// The entries of a table, divided into parts that each fit in a function.
class PartedTable {
 public:
  // `entry` is the start of the entry, up to its value.
  void add(std::string entry, Value value) {
    const Cost cost = Cost::of(value);
    if (cost.fits()) {
      append_value(value, entry);
    } else {
      of(value).append_parts(entry);
      has_parted_entry_ = true;
    }
    if (values_in_last_part_ + cost.values > kValuesPerFunction) {
      parts_.emplace_back();
      values_in_last_part_ = 0;
    }
    parts_.back().push_back(std::move(entry));
    values_in_last_part_ += cost.values;
  }

  bool is_one_constructor() const { return parts_.size() == 1 && !has_parted_entry_; }

  void append_constructor(std::string& out) const {
    out += "{\n";
    for (const std::string& entry : parts_.front()) out.append("  ").append(entry).append(",\n");
    out += '}';
  }

  void append_parts(std::string& out) const {
    out += "assemble {\n";
    for (const std::vector<std::string>& part : parts_) {
      out += "function(t)\n";
      for (const std::string& entry : part) out.append("  t").append(entry).append("\n");
      out += "end,\n";
    }
    out += '}';
  }

 private:
  static PartedTable of(Value value) {
    PartedTable table;
    std::size_t index = 0;
    for (const Value member : value)
      table.add(value.is_map() ? key_of(member.key()) : fmt::format("[{}] = ", ++index), member);
    return table;
  }

  std::vector<std::vector<std::string>> parts_{1};
  std::size_t values_in_last_part_ = 0;
  bool has_parted_entry_ = false;
};

}  // namespace

std::string write_lua(const ItemRows& items) {
  PartedTable table;
  items.for_each([&](Value item) { table.add(key_of(item["id"].text()), item); });
  std::string out = fmt::format("-- {}\n", kGeneratedNotice);
  if (table.is_one_constructor()) {
    out += "return ";
    table.append_constructor(out);
  } else {
    out.append(kAssemble).append("return ");
    table.append_parts(out);
  }
  return out += '\n';
}

}  // namespace satchel::formats
