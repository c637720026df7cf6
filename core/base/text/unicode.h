#pragma once

#include <string>
#include <string_view>

// Unicode can spell "é" as one character, or as "e" and an accent. Both look the same, and which
// one a file has depends on the program that wrote it.
namespace satchel {

// ASCII has only one spelling, so this is the quick test to make first.
bool is_ascii(std::string_view text);

// The text in Normalization Form C, which joins letters and their accents. Bytes that are not UTF-8
// are returned as they are.
std::string to_nfc(std::string_view text);
// The same for Form D, which takes them apart.
std::string to_nfd(std::string_view text);

}  // namespace satchel
