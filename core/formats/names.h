#pragma once

#include <string>
#include <string_view>
#include <vector>

// Names and amounts as people write them in sheets and level editors.
namespace satchel::formats {

// A name in lower case and in one Unicode form, to compare with others.
std::string folded(std::string_view name);
// What is left of a name once case, spacing, punctuation and Unicode form are gone.
std::string squash(std::string_view name);
// Whether a name is, once squashed, one of the words, which have spaces between them.
bool is_among(std::string_view name, std::string_view words);

// "Iron Sword +1" becomes iron_sword_+1: signs stay, or it would clash with "Iron Sword -1".
std::string id_from_name(std::string_view name);
// "Drop Rate" and "WEIGHT" are headings for drop_rate and weight. "maxDurability" is a name
// already.
std::string property_name(std::string_view header);

// The trimmed elements of "wet, burning", which may also have ; | or line breaks between them.
std::vector<std::string_view> list_elements(std::string_view text);

struct CountedName {
  std::string_view name;
  std::int64_t count = 1;
};

// "herb", "herb:3", "herb x3", "herb*3", "3 herb" or "3x herb".
CountedName counted_name(std::string_view text);

}  // namespace satchel::formats
