#include "formats/tiled/tiled_xml.h"

#include "base/json/json.h"
#include "base/text/text.h"
#include "formats/levels/level.h"
#include "formats/xml.h"

// Tiled's two formats have the same names for nearly everything, so one reader serves both.
namespace satchel::formats {
namespace {

using Kind = Value::Kind;

class Converter {
 public:
  explicit Converter(Document& json) : json_(json) {}

  void write_root(pugi::xml_node root) {
    open(root, {});
    add("type", root.name());
    write_content(root);
  }

 private:
  void add(const char* key, const char* text) {
    json_.add(Kind::text, json_.keep(key), json_.keep(repair_utf8(text)));
  }

  void open(pugi::xml_node node, std::string_view key) {
    json_.open(Kind::map, key, static_cast<std::size_t>(node.offset_debug()));
    for (const pugi::xml_attribute attribute : node.attributes())
      add(attribute.name(), attribute.value());
  }

  void write(pugi::xml_node node, std::string_view key) {
    open(node, key);
    write_content(node);
  }

  template <class Nodes>
  void write_list(const Nodes& nodes, std::string_view key) {
    json_.open(Kind::list, key);
    for (const pugi::xml_node node : nodes) write(node, {});
    json_.close();
  }

  // Closes the map that open() began.
  void write_content(pugi::xml_node node) {
    const std::string_view name = node.name();
    if (name == "map" || name == "group") write_layers(node);
    if (name == "map") write_list(node.children("tileset"), "tilesets");
    if (name == "tileset") write_list(node.children("tile"), "tiles");
    if (name == "tileset") write_if_there(node, "tileoffset");
    if (name == "tile") write_tile(node);
    if (name == "objectgroup") write_list(node.children("object"), "objects");
    if (name == "layer") write_data(node.child("data"));
    if (name == "chunk") write_tiles(node);
    if (name == "object") write_shape(node);
    if ((name == "property" || name == "item") && node.attribute("value").empty())
      write_value(node);
    if (name == "template") {
      write(node.child("object"), "object");
      write(node.child("tileset"), "tileset");
    }
    if (!node.child("properties").empty())
      write_list(node.child("properties").children("property"), "properties");
    json_.close();
  }

  void write_if_there(pugi::xml_node parent, const char* name) {
    if (!parent.child(name).empty()) write(parent.child(name), name);
  }

  void write_tile(pugi::xml_node tile) {
    write_if_there(tile, "objectgroup");
    const pugi::xml_node image = tile.child("image");
    if (image.attribute("width").empty()) return;
    add("imagewidth", image.attribute("width").value());
    add("imageheight", image.attribute("height").value());
  }

  void write_value(pugi::xml_node property) {
    property.child("item").empty() ? add("value", property.child_value())
                                   : write_list(property.children("item"), "value");
  }

  void write_layers(pugi::xml_node parent) {
    json_.open(Kind::list, "layers");
    for (const pugi::xml_node node : parent) {
      const std::string_view name = node.name();
      if (name != "layer" && name != "objectgroup" && name != "imagelayer" && name != "group")
        continue;
      open(node, {});
      add("type", name == "layer" ? "tilelayer" : node.name());
      write_content(node);
    }
    json_.close();
  }

  void write_data(pugi::xml_node data) {
    for (const pugi::xml_attribute attribute : data.attributes())
      add(attribute.name(), attribute.value());
    const bool is_chunked = data.root().first_child().attribute("infinite").as_bool();
    if (is_chunked) {
      write_list(data.children("chunk"), "chunks");
    } else {
      write_tiles(data);
    }
  }

  void write_tiles(pugi::xml_node parent) {
    if (parent.child("tile").empty()) return add("data", parent.child_value());
    json_.open(Kind::list, "data");
    for (const pugi::xml_node tile : parent.children("tile"))
      add("", tile.attribute("gid").as_string("0"));
    json_.close();
  }

  void write_shape(pugi::xml_node object) {
    for (const char* shape : {"point", "ellipse", "capsule", "text"}) {
      if (!object.child(shape).empty()) add(shape, "true");
    }
    for (const char* outline : {"polygon", "polyline"}) {
      if (object.child(outline).empty()) continue;
      json_.open(Kind::list, outline);
      for (const std::string_view point :
           split(json_.keep(object.child(outline).attribute("points").value()), " ")) {
        const std::vector<std::string_view> parts = split(point, ",");
        json_.open(Kind::map, {}, static_cast<std::size_t>(object.offset_debug()));
        json_.add(Kind::text, "x", parts.front());
        json_.add(Kind::text, "y", parts.back());
        json_.close();
      }
      json_.close();
    }
  }

  Document& json_;
};

}  // namespace

Document tiled_json_from_xml(std::string xml) {
  Document json(std::move(xml));
  const pugi::xml_document tree = xml::parse(json.source(), "this");
  Converter(json).write_root(tree.document_element());
  return json;
}

Document parse_tiled_part(std::string text) {
  if (trim(text).starts_with('<')) return tiled_json_from_xml(std::move(text));
  return parse_json(std::move(text));
}

}  // namespace satchel::formats
