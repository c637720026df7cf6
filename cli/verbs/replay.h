#pragma once

#include "protocol/dispatch/client.h"

namespace satchel::cli {

// Writes a session's recording to a file, and returns the tick that it reaches.
std::int64_t write_recording(protocol::Client& client, std::string_view session,
                             const fs::path& file);

}  // namespace satchel::cli
