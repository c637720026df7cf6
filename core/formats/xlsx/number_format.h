#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace satchel::formats {

// What a workbook cell's format does to the meaning of its number. Rounding, grouping and currency
// signs change only how it looks, and are left out.
struct NumberFormat {
  bool has_date = false;
  bool has_time = false;
  // The least number of digits. The format "000" shows 7 as 007, which is read as an id.
  std::size_t padded_to = 0;
  std::string prefix;  // The text before a padded id, as in the format "ITM-"000.

  static NumberFormat built_in(std::int64_t id);
  static NumberFormat parse(std::string_view code);

  // The text that a number stands for, if it is a date, a time or a padded id.
  std::optional<std::string> text_of(std::string_view number, bool counts_from_1904) const;
  // The same text for a date or time that is stored in ISO 8601. Nothing if it is neither.
  std::optional<std::string> text_of_iso(std::string_view iso, bool counts_from_1904) const;
};

}  // namespace satchel::formats
