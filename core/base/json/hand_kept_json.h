#pragma once

#include <string>
#include <string_view>

#include "base/json/value.h"

// JSON files that people edit, which may have `//` and `/* */` comments and trailing commas.
// Requests never come this way.
namespace satchel {

// The text with spaces in place of comments and trailing commas, so that every offset and line
// stays as it was. Anything else that is wrong with it is left for the parser to report.
std::string to_strict_json(std::string_view text);

// As parse_json_or_lines. Strict JSON is parsed once, and costs no more than it does there.
// This is defined in json.cpp, with the parser.
Document parse_hand_kept_json(std::string text);

}  // namespace satchel
