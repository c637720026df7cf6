#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace satchel {

// Returns the text without spaces, tabs, line breaks or no-break spaces at either end.
std::string_view trim(std::string_view text);
std::string lowercase(std::string_view text);
bool equal_ignoring_case(std::string_view left, std::string_view right);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
// Splits at each of the given characters, keeping empty pieces.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

std::size_t count_characters(std::string_view utf8);
bool has_control_character(std::string_view utf8);
bool is_utf8(std::string_view bytes);
// Replaces bytes that are not UTF-8 with U+FFFD.
std::string repair_utf8(std::string bytes);
std::string_view without_byte_order_mark(std::string_view utf8);
// Spells out control characters, so that users' text cannot drive a terminal.
std::string printable(std::string_view utf8);

// Users' text inside a message: in quotes, printable, and cut short if it is long.
std::string quote(std::string_view text);
// At most this many bytes, in whole characters, with "…" if any were left out.
std::string shortened(std::string_view text, std::size_t longest);
// A count with its noun: "1 item", "2,223 items" or "3 categories".
std::string counted(std::uint64_t count, std::string_view noun);
// Joins words as alternatives: "a, b or c".
std::string either(std::span<const std::string_view> words);

// Whether two names differ only by case, spacing, a plural or one slip of the hand.
bool nearly_equal(std::string_view left, std::string_view right);

// Finds the candidate that a mistyped word most likely meant.
class Suggestion {
 public:
  explicit Suggestion(std::string_view typed);

  void consider(std::string_view candidate);
  // `; did you mean "stack"?`, or nothing when no candidate is close.
  std::string hint() const;

 private:
  std::string typed_;
  std::string best_;
  std::size_t distance_to_beat_;
};

template <class Words>
std::string did_you_mean(std::string_view typed, const Words& candidates) {
  Suggestion suggestion(typed);
  for (const auto& candidate : candidates) suggestion.consider(candidate);
  return suggestion.hint();
}

}  // namespace satchel
