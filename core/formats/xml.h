#pragma once

#include <pugixml.hpp>
#include <string_view>

// XML helpers for the formats that need them. Only the five standard entities are expanded.
namespace satchel::xml {

// Throws `invalid` with the line. `name` is what the message calls the text, such as "this" or "its
// sheet".
pugi::xml_document parse(std::string_view text, std::string_view name);

// These ignore a namespace prefix, which writers choose freely.
inline std::string_view local_name(const char* name) {
  // Most names are a letter or two, for which a loop is quicker than a library search.
  const char* start = name;
  const char* end = name;
  for (; *end != '\0'; ++end) {
    if (*end == ':') start = end + 1;
  }
  return {start, end};
}
pugi::xml_node child(pugi::xml_node parent, std::string_view name);
std::string_view attribute(pugi::xml_node node, std::string_view name);

}  // namespace satchel::xml
