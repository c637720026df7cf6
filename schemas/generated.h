#pragma once

#include <map>
#include <string>

namespace satchel {

// Text by path from the repository's root.
using GeneratedFiles = std::map<std::string, std::string>;

GeneratedFiles schema_files();
GeneratedFiles reference_pages();
GeneratedFiles lua_definitions();

}  // namespace satchel
