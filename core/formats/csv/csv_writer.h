#pragma once

#include <string>
#include <string_view>

namespace satchel::formats {

class Sheet;

// Appends one cell, in quotes if it would need them with any of the usual delimiters.
void append_cell(std::string_view text, std::string& out, char delimiter = ',');

std::string write_delimited(const Sheet& sheet, char delimiter);

}  // namespace satchel::formats
