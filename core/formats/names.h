#pragma once

#include <string>
#include <string_view>
#include <vector>

// Names and amounts as people write them in sheets and level editors.
namespace satchel::formats {

// Returns the name in lower case and in Unicode form NFC, for comparing with other names.
std::string folded(std::string_view name);
// Folds the name and also removes spaces and separators, so that "Max_Stack" becomes "maxstack".
std::string squash(std::string_view name);
// Whether squash(name) is in `words`, which is a list of squashed words separated by spaces.
bool is_among(std::string_view name, std::string_view words);

// "Iron Sword +1" becomes iron_sword_+1: signs stay, or it would clash with "Iron Sword -1".
std::string id_from_name(std::string_view name);
// Turns a header into a property's name. "Drop Rate" gives drop_rate, and "WEIGHT" gives weight.
// One that is already an identifier, such as "maxDurability", is kept.
std::string property_name(std::string_view header);

// The trimmed elements of "wet, burning", which may also have ; | or line breaks between them.
std::vector<std::string_view> list_elements(std::string_view text);

struct CountedName {
  std::string_view name;
  std::int64_t count = 1;
};

// Parses "herb", "herb:3", "herb x3", "herb*3", "3 herb" or "3x herb".
CountedName counted_name(std::string_view text);

}  // namespace satchel::formats
