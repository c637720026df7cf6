#include "base/text/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace satchel {
namespace {

std::string normalised(std::string_view text, utf8proc_option_t form) {
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                   static_cast<utf8proc_option_t>(form | UTF8PROC_STABLE));
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  if (size < 0) return std::string(text);
  return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

// Whether each character either starts with a byte below `limit`, or is one of the common Chinese
// and Japanese ideographs, U+4000 to U+9FFF, which no form changes.
bool has_only_ideographs_from(unsigned char limit, std::string_view text) {
  return std::ranges::all_of(
      text, [limit](unsigned char byte) { return byte < limit || (byte >= 0xE4 && byte <= 0xE9); });
}

}  // namespace

// An import asks this of every cell, so it looks at eight bytes at a time.
bool is_ascii(std::string_view text) {
  constexpr std::uint64_t kHighBits = 0x8080'8080'8080'8080;
  std::uint64_t word = 0;
  for (; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    if ((word & kHighBits) != 0) return false;
  }
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::string to_nfc(std::string_view text) {
  constexpr unsigned char kFirstAccent = 0xCC;  // Nothing below U+0300 is changed by joining.
  if (has_only_ideographs_from(kFirstAccent, text)) return std::string(text);
  return normalised(text, UTF8PROC_COMPOSE);
}

std::string to_nfd(std::string_view text) {
  constexpr unsigned char kFirstAccentedLetter = 0xC3;  // Nothing below U+00C0 comes apart.
  if (has_only_ideographs_from(kFirstAccentedLetter, text)) return std::string(text);
  return normalised(text, UTF8PROC_DECOMPOSE);
}

}  // namespace satchel
