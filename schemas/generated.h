#pragma once

#include <map>
#include <string>
#include <vector>

namespace satchel {

// Text by path from the repository's root.
using GeneratedFiles = std::map<std::string, std::string>;

GeneratedFiles schema_files();
GeneratedFiles reference_pages();
GeneratedFiles lua_definitions();

// The position, type and default of every stored field.
inline constexpr std::string_view kLayoutFile = "schemas/stored-layout.txt";
std::string stored_layout();
// The lines of one such description that another lacks.
std::vector<std::string> layout_lines_lost(std::string_view old_layout,
                                           std::string_view new_layout);

}  // namespace satchel
