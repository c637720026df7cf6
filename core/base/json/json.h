#pragma once

#include <string>

#include "base/json/value.h"

// The one way JSON text gets in. It refuses bad UTF-8, repeated keys, trailing text and deep
// nesting, with an `invalid` Error that names the line.
namespace satchel {

// Spare capacity that saves the parser a copy of the text.
inline constexpr std::size_t kJsonPadding = 64;

Document parse_json(std::string text);

// As parse_json, but also takes JSON Lines, which become a list.
Document parse_json_or_lines(std::string text);

}  // namespace satchel
