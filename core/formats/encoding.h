#pragma once

#include <string>

namespace satchel::formats {

// Converts the bytes from the encoding to UTF-8, and drops any byte-order mark. If they are not
// valid in that encoding, it throws an error that suggests --encoding.
std::string decode_text(std::string bytes, const std::string& encoding);

}  // namespace satchel::formats
