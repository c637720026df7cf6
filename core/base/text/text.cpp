#include "base/text/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace satchel {
namespace {

constexpr std::size_t kLongestQuote = 160;
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
bool continues_character(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

// The bytes taken by the control character (C0, DEL or C1) at `at`, or 0 if there is none.
std::size_t control_size(std::string_view text, std::size_t at) {
  const auto byte = static_cast<unsigned char>(text[at]);
  if (byte < 0x20 || byte == 0x7F) return 1;
  const bool c1 =
      byte == 0xC2 && at + 1 < text.size() && static_cast<unsigned char>(text[at + 1]) < 0xA0;
  return c1 ? 2 : 0;
}

// Edits between two words, where swapping neighbours counts as one.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> before(to.size() + 1);
  std::vector<std::size_t> above(to.size() + 1);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(above.begin(), above.end(), 0);
  for (std::size_t i = 1; i <= from.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t replace = above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, replace});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
    before.swap(above);
    above.swap(row);
  }
  return above.back();
}

std::string stem(std::string_view name) {
  std::string text = lowercase(name);
  std::erase_if(text, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '.'; });
  if (text.ends_with("ies")) return text.substr(0, text.size() - 3) + 'y';
  if (text.ends_with('s')) text.pop_back();
  return text;
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && (is_space(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(is_space(text.front()) ? 1 : kNoBreakSpace.size());
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_space(text.back()) ? 1 : kNoBreakSpace.size());
  }
  return text;
}

std::string lowercase(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower);
  return result;
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, [](char a, char b) { return lower(a) == lower(b); });
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (true) {
    const std::size_t at = text.find_first_of(separators);
    pieces.push_back(text.substr(0, at));
    if (at == std::string_view::npos) return pieces;
    text.remove_prefix(at + 1);
  }
}

std::size_t count_characters(std::string_view utf8) {
  return utf8.size() - std::ranges::count_if(utf8, continues_character);
}

bool has_control_character(std::string_view utf8) {
  for (std::size_t at = 0; at < utf8.size(); ++at) {
    const bool is_printable_ascii = utf8[at] >= ' ' && utf8[at] <= '~';
    if (!is_printable_ascii && control_size(utf8, at) != 0) return true;
  }
  return false;
}

std::string_view without_byte_order_mark(std::string_view utf8) {
  return utf8.starts_with("\xEF\xBB\xBF") ? utf8.substr(3) : utf8;
}

std::string printable(std::string_view utf8) {
  std::string text;
  for (std::size_t at = 0; at < utf8.size(); ++at) {
    const std::size_t size = control_size(utf8, at);
    if (size == 0) {
      text += utf8[at];
      continue;
    }
    at += size - 1;
    const auto code = static_cast<unsigned char>(utf8[at]);
    text += code == '\n' ? "\\n" : code == '\t' ? "\\t" : fmt::format("\\u{:04x}", code);
  }
  return text;
}

std::string shortened(std::string_view text, std::size_t longest) {
  std::size_t size = std::min(text.size(), longest);
  while (size > 0 && size < text.size() && continues_character(text[size])) --size;
  return repair_utf8(std::string(text.substr(0, size))) + (size < text.size() ? "…" : "");
}

std::string quote(std::string_view text) {
  return fmt::format("\"{}\"", printable(shortened(text, kLongestQuote)));
}

std::string counted(std::uint64_t count, std::string_view noun) {
  const auto number = fmt::group_digits(count);
  if (count == 1) return fmt::format("{} {}", number, noun);
  if (noun.ends_with("ry")) return fmt::format("{} {}ies", number, noun.substr(0, noun.size() - 1));
  return fmt::format("{} {}s", number, noun);
}

std::string either(std::span<const std::string_view> words) {
  if (words.size() < 2) return words.empty() ? "" : std::string(words.front());
  return fmt::format("{} or {}", fmt::join(words.first(words.size() - 1), ", "), words.back());
}

bool nearly_equal(std::string_view left, std::string_view right) {
  constexpr std::size_t kShortestWithSlip = 5;  // "Ring" and "Wing" are different words.
  const std::string a = stem(left);
  const std::string b = stem(right);
  if (a == b) return true;
  const bool numbered = (a + b).find_first_of("0123456789") != std::string::npos;
  return !numbered && std::min(a.size(), b.size()) >= kShortestWithSlip && edit_distance(a, b) == 1;
}

Suggestion::Suggestion(std::string_view typed)
    : typed_(lowercase(typed)),
      distance_to_beat_(std::clamp<std::size_t>(typed.size() / 3, 1, 3) + 1) {}

void Suggestion::consider(std::string_view candidate) {
  const auto [shorter, longer] = std::minmax({typed_.size(), candidate.size()});
  if (longer - shorter >= distance_to_beat_) return;
  const std::size_t distance = edit_distance(typed_, lowercase(candidate));
  if (distance >= distance_to_beat_ || distance >= longer) return;
  distance_to_beat_ = distance;
  best_ = candidate;
}

std::string Suggestion::hint() const {
  return best_.empty() ? "" : fmt::format("; did you mean {}?", quote(best_));
}

}  // namespace satchel
