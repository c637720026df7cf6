#include "formats/xlsx/number_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>

#include "base/text/number.h"
#include "base/text/text.h"

namespace satchel::formats {
namespace {

// The code for positive numbers, without its literals, colours and locales.
std::string placeholders_in(std::string_view code) {
  std::string kept;
  for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    const bool is_elapsed_time =
        code[at] == '[' && code.find_first_not_of("hHmMsS", at + 1) == code.find(']', at);
    if (is_elapsed_time) kept += ':';
    if (code[at] == '"' || code[at] == '[') {
      at = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
    } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
      ++at;
    } else {
      kept += code[at];
    }
  }
  return lowercase(kept);
}

namespace chrono = std::chrono;
using Moment = chrono::sys_time<chrono::milliseconds>;

chrono::sys_days day_zero(bool counts_from_1904) {
  return counts_from_1904 ? chrono::year(1904) / 1 / 1 : chrono::year(1899) / 12 / 30;
}

// The hours may go past 24.
std::string duration_text(chrono::milliseconds duration) {
  const chrono::hh_mm_ss time(duration);
  const std::string text = fmt::format("{:02}:{:02}:{:02}", time.hours().count(),
                                       time.minutes().count(), time.seconds().count());
  const auto fraction = time.subseconds().count();
  return fraction == 0 ? text : fmt::format("{}.{:03}", text, fraction);
}

// Dates are rounded to the second, because NOW() leaves fractions that nobody intends.
std::string date_text(Moment moment) {
  const auto second = chrono::floor<chrono::seconds>(moment + chrono::milliseconds(500));
  const auto day = chrono::floor<chrono::days>(second);
  const chrono::year_month_day date(day);
  const std::string text =
      fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                  static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  return second == day ? text : text + 'T' + duration_text(second - day);
}

// Up to four digits, which may start with zeros.
std::optional<int> small_number(std::string_view digits) {
  std::uint16_t number = 0;
  const char* const end = digits.data() + digits.size();
  if (digits.empty() || digits.size() > 4 || std::from_chars(digits.data(), end, number).ptr != end)
    return std::nullopt;
  return number;
}

// Parses a date such as 2024-03-09.
std::optional<chrono::sys_days> parse_date(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, "-");
  if (parts.size() != 3 || parts[0].size() != 4) return std::nullopt;
  const auto month = small_number(parts[1]);
  const auto day = small_number(parts[2]);
  const auto year = small_number(parts[0]);
  if (!year || !month || !day || *month > 12 || *day > 31) return std::nullopt;
  const chrono::year_month_day date = chrono::year(*year) / *month / *day;
  return date.ok() ? std::optional<chrono::sys_days>(date) : std::nullopt;
}

// Parses a time such as 14:30 or 14:30:00.25.
std::optional<chrono::milliseconds> parse_time(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ":");
  if (parts.size() < 2 || parts.size() > 3) return std::nullopt;
  const auto hours = small_number(parts[0]);
  const auto minutes = small_number(parts[1]);
  const auto seconds =
      parse_double(canonical_number(parts.size() == 3 ? parts[2] : "0").value_or(""));
  if (!hours || !minutes || !seconds || *seconds < 0 || *seconds > 60) return std::nullopt;
  return chrono::hours(*hours) + chrono::minutes(*minutes) +
         chrono::milliseconds(std::llround(*seconds * 1000));
}

}  // namespace

NumberFormat NumberFormat::built_in(std::int64_t id) {
  const auto within = [&](int low, int high) { return id >= low && id <= high; };
  const bool is_east_asian_date = within(27, 31) || id == 36 || within(50, 58);
  return {.has_date = within(14, 17) || id == 22 || is_east_asian_date,
          .has_time = within(18, 22) || within(32, 35) || within(45, 47)};
}

NumberFormat NumberFormat::parse(std::string_view code) {
  const std::string marks = placeholders_in(code);
  const auto has = [&](const char* letters) {
    return marks.find_first_of(letters) != std::string::npos;
  };
  if (!marks.empty() && marks.find_first_not_of('0') == std::string::npos) {
    const std::string_view literal = code.starts_with('"') || code.starts_with('\\')
                                         ? code.substr(0, code.rfind(marks, code.find(';')))
                                         : "";
    std::string prefix = replace_all(replace_all(literal, "\"", ""), "\\", "");
    const bool is_money = std::ranges::any_of(
        std::array{"$", "€", "£", "¥"},
        [&](const char* sign) { return prefix.find(sign) != std::string::npos; });
    const bool is_id =
        marks.size() > 1 || (prefix.size() > 1 && (prefix.ends_with('-') || prefix.ends_with('_')));
    if (is_id && !is_money) return {.padded_to = marks.size(), .prefix = std::move(prefix)};
  }
  return {.has_date = has("dy") || (has("m") && !has("hs:")), .has_time = has("hs:")};
}

std::optional<std::string> NumberFormat::text_of(std::string_view number,
                                                 bool counts_from_1904) const {
  if ((number.size() < padded_to || !prefix.empty()) &&
      number.find_first_of("-.e") == std::string_view::npos)
    return fmt::format("{}{:0>{}}", prefix, number, padded_to);
  if (!has_date && !has_time) return std::nullopt;
  constexpr double kLastDay = 2'958'465;  // Of the year 9999.
  constexpr double kSecondsInADay = 86'400;
  const double serial = parse_double(number).value_or(-1);
  if (serial < 0 || serial > kLastDay) return std::nullopt;
  const chrono::milliseconds elapsed(std::llround(serial * kSecondsInADay * 1000));
  if (!has_date) return duration_text(elapsed);
  // Excel's 1900 date system counts a 29 February 1900, although that was not a leap year.
  constexpr double kFalseLeapDay = 60;
  const chrono::days correction(!counts_from_1904 && serial < kFalseLeapDay ? 1 : 0);
  return date_text(day_zero(counts_from_1904) + correction + elapsed);
}

std::optional<std::string> NumberFormat::text_of_iso(std::string_view iso,
                                                     bool counts_from_1904) const {
  if (iso.ends_with('Z')) iso.remove_suffix(1);  // A spreadsheet has no time zones.
  if (const auto time = parse_time(iso.substr(iso.starts_with('T') ? 1 : 0)))
    return duration_text(*time);
  const std::size_t mark = iso.find('T');
  const auto date = parse_date(iso.substr(0, mark));
  const auto time = parse_time(mark == std::string_view::npos ? "00:00" : iso.substr(mark + 1));
  if (!date || !time) return std::nullopt;
  // Some writers store a time as a moment on the first day of their calendar.
  const chrono::milliseconds elapsed = *date + *time - day_zero(counts_from_1904);
  if (has_time && !has_date && elapsed.count() >= 0) return duration_text(elapsed);
  return date_text(*date + *time);
}

}  // namespace satchel::formats
