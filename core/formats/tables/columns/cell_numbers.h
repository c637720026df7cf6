#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Numbers and booleans as people type them into sheets.
namespace satchel::formats {

// The canonical number that the text is, if `decimal` is its decimal mark. Thousands may be grouped
// with the other mark, a space or an apostrophe.
std::optional<std::string> read_number(std::string_view text, char decimal);

// Which decimal marks make the text a number.
enum class Spelling : std::uint8_t {
  not_a_number,
  plain,   // Either, with the same value: 1250.
  point,   // 0.25 or 1,250.5
  comma,   // 0,25 or 1.250,5
  either,  // With different values: 1,250 or 1.250.
};

Spelling spelling_of(std::string_view text);

// For a number that reads two ways.
std::string describe_ambiguity(std::string_view text);

// A workbook's number as its author sees it: binary noise past the 15th digit is rounded away.
std::optional<std::string> stored_number(std::string_view text);
// Exact for whole numbers, and otherwise rounded in the same way.
std::optional<std::string> multiplied(std::string_view number, double factor);

// For a cell that shows such an error, or a formula where its value should be.
std::string describe_fault(std::string_view text);
// What a spreadsheet leaves where a formula failed, such as #REF!.
bool is_formula_error(std::string_view text);

// true, false, yes or no, in any case.
std::optional<bool> read_boolean_word(std::string_view text);
// Those, and what else means yes or no where only a boolean can stand: 1, 0, y, n, x, on, off.
std::optional<bool> read_boolean(std::string_view text);

}  // namespace satchel::formats
