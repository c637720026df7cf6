#pragma once

#include <string>

namespace satchel::formats {

// The bytes as UTF-8, without a byte-order mark. Throws, naming --encoding, if they do not fit it.
std::string decode_text(std::string bytes, const std::string& encoding);

}  // namespace satchel::formats
