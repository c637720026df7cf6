#include "cli/output/pretty_json.h"

#include "base/reflect/fields.h"

namespace satchel::cli {
namespace {

constexpr std::size_t kLineWidth = 100;
constexpr std::size_t kIndent = 2;

// Stops counting once it is past `limit`.
std::size_t flat_width(Value value, std::size_t limit) {
  std::size_t width = value.text().size() + (value.is_null() ? 4 : 2);
  for (const Value member : value) {
    if (width > limit) break;
    width += (value.is_map() ? member.key().size() + 6 : 2) + flat_width(member, limit);
  }
  return width;
}

class Printer {
 public:
  explicit Printer(const Console& console) : console_(console) {}

  std::string text;

  void add(Value value, std::size_t indent) {
    if (!value.is_map() && !value.is_list()) {
      line_.push_back({to_json(value), value.is_text()   ? Tone::good
                                       : value.is_null() ? Tone::faint
                                                         : Tone::notice});
      return;
    }
    const bool flat = value.size() == 0 ||
                      indent + value.key().size() + flat_width(value, kLineWidth) <= kLineWidth;
    line_.push_back({value.is_map() ? "{" : "["});
    std::size_t left = value.size();
    for (const Value member : value) {
      if (!flat) new_line(indent + kIndent);
      if (value.is_map()) line_.insert(line_.end(), {{encode(member.key()), Tone::key}, {": "}});
      add(member, indent + kIndent);
      if (--left > 0) line_.push_back({flat ? ", " : ","});
    }
    if (!flat) new_line(indent);
    line_.push_back({value.is_map() ? "}" : "]"});
  }

  void new_line(std::size_t indent) {
    text += console_.render(line_) + '\n';
    line_ = {{std::string(indent, ' ')}};
  }

 private:
  const Console& console_;
  Line line_;
};

}  // namespace

std::string pretty_json(const Console& console, Value value) {
  Printer printer(console);
  printer.add(value, 0);
  printer.new_line(0);
  return std::move(printer.text);
}

}  // namespace satchel::cli
