#pragma once

#include <string_view>

namespace satchel {

// The version of this release, such as 1.4.0. A NUL follows the text.
std::string_view version();

}  // namespace satchel
