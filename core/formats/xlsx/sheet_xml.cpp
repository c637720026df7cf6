#include "formats/xlsx/sheet_xml.h"

#include <fmt/format.h>

#include <charconv>
#include <optional>

#include "base/error.h"
#include "base/json/json.h"
#include "base/text/text.h"

namespace satchel::formats {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

// The position of the last character of the markup that starts at `at`.
std::size_t end_of_markup(std::string_view xml, std::size_t at) {
  for (const auto& [opening, closing] :
       {std::pair<std::string_view, std::string_view>("<!--", "-->"),
        {"<![CDATA[", "]]>"},
        {"<?", "?>"}}) {
    if (!xml.substr(at).starts_with(opening)) continue;
    const std::size_t end = xml.find(closing, at + opening.size());
    return end == kNone ? kNone : end + closing.size() - 1;
  }
  // A quoted value may have a `>` in it.
  at = xml.find_first_of("\"'>", at);
  while (at != kNone && xml[at] != '>') {
    const std::size_t closing_quote = xml.find(xml[at], at + 1);
    at = closing_quote == kNone ? kNone : xml.find_first_of("\"'>", closing_quote + 1);
  }
  return at;
}

struct StartTag {
  std::string_view prefix;  // With its colon.
  std::size_t end = 0;      // The position after it.
  bool is_empty = false;    // It closes itself.
};

// Goes from tag to tag, because the name may also be in a value or a comment.
StartTag find_start_tag(std::string_view xml, std::string_view local_name) {
  for (std::size_t at = xml.find('<'); at != kNone;) {
    const std::size_t last = end_of_markup(xml, at);
    if (last == kNone) break;
    const std::string_view name = xml.substr(at + 1, xml.find_first_of(" \t\r\n/>", at) - at - 1);
    const std::string_view prefix = name.substr(0, name.find(':') + 1);
    if (name.substr(prefix.size()) == local_name) return {prefix, last + 1, xml[last - 1] == '/'};
    at = xml.find('<', last);
  }
  refuse_damaged_workbook(fmt::format("a part of it has no {}", local_name));
}

constexpr std::size_t kEscapeSize = std::string_view("_x0000_").size();

// The code unit of the escape that the text starts with, if it does.
std::optional<unsigned> escaped_unit(std::string_view text) {
  if (text.size() < kEscapeSize || !text.starts_with("_x") || text[kEscapeSize - 1] != '_')
    return std::nullopt;
  unsigned unit = 0;
  const char* const end = &text[kEscapeSize - 1];
  if (std::from_chars(&text[2], end, unit, 16).ptr != end) return std::nullopt;
  return unit;
}

bool is_high_surrogate(unsigned unit) { return unit >= 0xD800 && unit <= 0xDBFF; }
bool is_low_surrogate(unsigned unit) { return unit >= 0xDC00 && unit <= 0xDFFF; }

// Appends the character whose escapes the text starts with, and returns how long they are. Half of
// a surrogate pair is no character, so it is left as it is written.
std::size_t append_escaped_character(std::string_view text, std::string& out) {
  const std::optional<unsigned> unit = escaped_unit(text);
  if (!unit || is_low_surrogate(*unit)) return 0;
  const std::string_view rest = text.substr(kEscapeSize);
  if (*unit == '\r') {  // Line breaks are made plain, as they are in a CSV file.
    if (!rest.starts_with('\n') && escaped_unit(rest) != '\n') out += '\n';
    return kEscapeSize;
  }
  // JSON escapes the same code units.
  std::string json = fmt::format("\\u{:04x}", *unit);
  std::size_t size = kEscapeSize;
  if (is_high_surrogate(*unit)) {
    const unsigned low = escaped_unit(rest).value_or(0);
    if (!is_low_surrogate(low)) return 0;
    json += fmt::format("\\u{:04x}", low);
    size += kEscapeSize;
  }
  out += parse_json('"' + json + '"').root().text();
  return size;
}

// An element's text is in several nodes if some of it is CDATA.
void append_text_of(pugi::xml_node element, std::string& out) {
  for (pugi::xml_node node = element.first_child(); !node.empty(); node = node.next_sibling())
    append_unescaped(node.value(), out);
}

}  // namespace

void refuse_damaged_workbook(std::string_view how) {
  throw Error(ErrorCode::invalid, fmt::format("the workbook is damaged: {}", how));
}

LongList::LongList(std::string xml, std::string_view list, std::string_view element)
    : xml_(std::move(xml)), element_(element) {
  if (!is_utf8(xml_)) refuse_damaged_workbook("a part of it is not UTF-8");
  const StartTag tag = find_start_tag(xml_, list);
  const std::size_t end =
      tag.is_empty ? tag.end : xml_.rfind(fmt::format("</{}{}", tag.prefix, list));
  if (end == kNone || end < tag.end) refuse_damaged_workbook("a part of it is cut short");

  const std::string rest = xml_.substr(0, tag.end) + xml_.substr(end);
  const pugi::xml_parse_result parsed = rest_.load_buffer(rest.data(), rest.size());
  if (!parsed) refuse_damaged_workbook(parsed.description());
  cut_into_pieces(std::span(xml_).subspan(tag.end, end - tag.end),
                  fmt::format("</{}{}>", tag.prefix, element));
}

void LongList::cut_into_pieces(std::span<char> content, std::string_view end_tag) {
  constexpr std::size_t kPieceSize = 64 << 10;
  // In a comment or in CDATA, what looks like an end tag may be only text.
  const std::string_view whole(content.data(), content.size());
  const bool can_cut = whole.find("!--") == kNone && whole.find("![CDATA[") == kNone;
  while (!content.empty()) {
    const std::string_view text(content.data(), content.size());
    const std::size_t at = can_cut ? text.find(end_tag, kPieceSize) : kNone;
    texts_.push_back(at == kNone ? content : content.first(at + end_tag.size()));
    content = content.subspan(texts_.back().size());
  }
}

void LongList::parse(std::span<char> text,
                     const std::function<void(pugi::xml_node)>& receive) const {
  pugi::xml_document tree;
  const pugi::xml_parse_result parsed = tree.load_buffer_inplace(
      text.data(), text.size(),
      pugi::parse_default | pugi::parse_fragment | pugi::parse_ws_pcdata_single,
      pugi::encoding_utf8);
  if (!parsed) refuse_damaged_workbook(parsed.description());
  for (const pugi::xml_node node : tree) {
    if (xml::local_name(node.name()) == element_) receive(node);
  }
}

void append_unescaped(std::string_view text, std::string& out) {
  for (std::size_t at = text.find("_x"); at != kNone; at = text.find("_x")) {
    out += text.substr(0, at);
    text.remove_prefix(at);
    const std::size_t size = append_escaped_character(text, out);
    if (size == 0) out += '_';
    text.remove_prefix(size == 0 ? 1 : size);
  }
  out += text;
}

void append_rich_text(pugi::xml_node parent, std::string& out) {
  for (const pugi::xml_node node : parent) {
    const std::string_view name = xml::local_name(node.name());
    if (name == "t") append_text_of(node, out);
    if (name == "r") append_text_of(xml::child(node, "t"), out);
  }
}

}  // namespace satchel::formats
