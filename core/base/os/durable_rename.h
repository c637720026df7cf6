#pragma once

#include "base/os/files.h"

namespace satchel {

// Renames a file within its folder. Once this returns, the content and the new name both survive
// a power cut. Failures are `unavailable` Errors that name `to`.
void rename_durably(const fs::path& from, const fs::path& to);

}  // namespace satchel
