#pragma once

#include <string_view>

namespace satchel {

// The value of the Server header in the daemon's replies, by which the CLI knows who is answering.
inline constexpr std::string_view kServerName = "satcheld";

}  // namespace satchel
