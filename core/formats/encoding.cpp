#include "formats/encoding.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <bit>

#include "base/error.h"
#include "base/text/text.h"

namespace satchel::formats {
namespace {

[[noreturn]] void refuse(std::string_view text_before, const std::string& encoding) {
  throw Error(
      ErrorCode::invalid,
      {Problem{.message = fmt::format("this is not {} text; name its encoding, as in --encoding "
                                      "windows-1252 or --encoding utf-16",
                                      encoding),
               .line = 1 + std::ranges::count(text_before, '\n')}});
}

std::string convert(std::string& bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (std::bit_cast<std::intptr_t>(converter) == -1) {
    throw Error(ErrorCode::usage,
                fmt::format("there is no encoding {}; `iconv -l` lists them", quote(encoding)));
  }
  constexpr std::size_t kMostGrowth = 4;
  std::string text(kMostGrowth * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  if (unread != 0) refuse(text, encoding);
  return text;
}

}  // namespace

std::string decode_text(std::string bytes, const std::string& encoding) {
  if (!equal_ignoring_case(replace_all(encoding, "-", ""), "UTF8") &&
      without_byte_order_mark(bytes) != bytes) {
    throw Error(ErrorCode::invalid,
                fmt::format("it is marked as UTF-8, not {}; leave out --encoding", encoding));
  }
  const bool ready = equal_ignoring_case(encoding, "UTF-8") && is_utf8(bytes);
  std::string text = ready ? std::move(bytes) : convert(bytes, encoding);
  if (const std::size_t at = text.find('\0'); at != std::string::npos)
    refuse({text.data(), at}, encoding);
  return std::move(text.erase(0, text.size() - without_byte_order_mark(text).size()));
}

}  // namespace satchel::formats
