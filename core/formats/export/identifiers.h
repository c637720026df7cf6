#pragma once

#include <string>
#include <string_view>

// Turns ids and field names into identifiers for generated code. Only ASCII letters and digits are
// kept, so the result may be empty.
namespace satchel::formats {

// "drop_rate" becomes DropRate.
std::string pascal_case(std::string_view name);
// "dropRate" becomes DROP_RATE.
std::string upper_snake_case(std::string_view name);

}  // namespace satchel::formats
