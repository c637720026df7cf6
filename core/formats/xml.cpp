#include "formats/xml.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/json/locator.h"

namespace satchel::xml {

pugi::xml_document parse(std::string_view text, std::string_view name) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
  if (result) return document;
  refuse_conflict_markers(text);
  throw Error(ErrorCode::invalid,
              {Problem{.message = fmt::format("{} is not XML: {}", name, result.description()),
                       .line = 1 + std::ranges::count(text.substr(0, result.offset), '\n')}});
}

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node node) { return local_name(node.name()) == name; });
}

std::string_view attribute(pugi::xml_node node, std::string_view name) {
  return node
      .find_attribute([&](pugi::xml_attribute one) { return local_name(one.name()) == name; })
      .value();
}

}  // namespace satchel::xml
