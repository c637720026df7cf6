#include "formats/xlsx/rich_values.h"

#include "base/text/text.h"

namespace satchel::formats {
namespace {

// The elements of one name in a list, which other parts refer to by position.
class Numbered {
 public:
  Numbered(pugi::xml_node list, std::string_view name) {
    for (const pugi::xml_node node : list) {
      if (xml::local_name(node.name()) == name) nodes_.push_back(node);
    }
  }

  // An empty node if there is no such position.
  pugi::xml_node at(pugi::xml_attribute position) const {
    const std::size_t index = position.as_ullong(nodes_.size());
    return index < nodes_.size() ? nodes_[index] : pugi::xml_node();
  }

 private:
  std::vector<pugi::xml_node> nodes_;
};

}  // namespace

std::vector<bool> find_pictures(pugi::xml_node metadata, pugi::xml_node values,
                                pugi::xml_node structures) {
  const Numbered blocks(metadata.find_child_by_attribute("name", "XLRICHVALUE"), "bk");
  const Numbered rich_values(values, "rv");
  const Numbered types(structures, "s");
  const auto is_link = [](pugi::xml_node node) { return xml::local_name(node.name()) == "rvb"; };

  std::vector<bool> pictures;
  for (const pugi::xml_node entry : xml::child(metadata, "valueMetadata")) {
    const pugi::xml_node block = blocks.at(xml::child(entry, "rc").attribute("v"));
    const pugi::xml_node value = rich_values.at(block.find_node(is_link).attribute("i"));
    const std::string type = lowercase(types.at(value.attribute("s")).attribute("t").value());
    pictures.push_back(type == "_localimage" || type == "_webimage");
  }
  return pictures;
}

}  // namespace satchel::formats
