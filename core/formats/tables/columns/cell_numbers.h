#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Numbers and booleans as people type them into sheets.
namespace satchel::formats {

// Parses text in which `decimal` is the decimal mark, and returns the number in JSON's form.
// Thousands may be grouped with the other mark, a space or an apostrophe.
std::optional<std::string> read_number(std::string_view text, char decimal);

// Which decimal marks make the text a number.
enum class NumberStyle : std::uint8_t {
  not_a_number,
  plain,   // Either, with the same value: 1250.
  point,   // 0.25 or 1,250.5
  comma,   // 0,25 or 1.250,5
  either,  // With different values: 1,250 or 1.250.
};

NumberStyle number_style_of(std::string_view text);

// The message for a number such as 1,250, whose value depends on the decimal mark.
std::string describe_ambiguity(std::string_view text);

// A workbook's number as its author sees it: binary noise past the 15th digit is rounded away.
std::optional<std::string> stored_number(std::string_view text);
// Multiplies exactly if the numbers are whole, and otherwise rounds to 15 digits.
std::optional<std::string> multiplied(std::string_view number, double factor);

// The message for a cell that holds a formula's error, or a formula with no stored value.
std::string describe_fault(std::string_view text);
// Whether the text is what a spreadsheet shows for a failed formula, such as #REF!.
bool is_formula_error(std::string_view text);

// Reads true, false, yes or no, in any letter case.
std::optional<bool> read_boolean_word(std::string_view text);
// Also reads 1, 0, y, n, x, on and off. It is for columns that are known to hold booleans.
std::optional<bool> read_boolean(std::string_view text);

}  // namespace satchel::formats
