#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "base/reflect/scalars.h"

// Lets an argument take the names of an enum's values. `Enum` must have a names_of().
namespace satchel::cli {

template <class Enum>
std::vector<std::string_view> choices_of() {
  return {kNamesOf<Enum>.begin(), kNamesOf<Enum>.end()};
}

// The inverse of name_of().
template <class Enum>
std::optional<Enum> enum_named(std::string_view name) {
  const auto found = std::ranges::find(kNamesOf<Enum>, name);
  if (found == kNamesOf<Enum>.end()) return std::nullopt;
  return static_cast<Enum>(found - kNamesOf<Enum>.begin());
}

}  // namespace satchel::cli
