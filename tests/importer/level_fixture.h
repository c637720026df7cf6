#pragma once

#include "base/text/text.h"
#include "tests/importer/fixture.h"

namespace satchel::testing {

// A map with no size, and so with no edge.
inline std::string tmx(std::string_view content, std::string_view attributes = "") {
  return fmt::format(
      "<map tilewidth=\"16\" tileheight=\"16\" {}>\n<tileset firstgid=\"1\" "
      "name=\"t\"/>\n{}\n</map>",
      attributes, content);
}

inline std::string things(std::string_view objects) {
  return tmx(fmt::format(R"(<objectgroup name="things">{}</objectgroup>)", objects));
}

// Properties of text, from pairs of a name and a value.
inline std::string properties(
    std::initializer_list<std::pair<std::string_view, std::string_view>> all) {
  std::string text;
  for (const auto& [name, value] : all)
    text += fmt::format(R"(<property name="{}" value="{}"/>)", name, value);
  return "<properties>" + text + "</properties>";
}

// An object that fills one tile.
inline std::string object_at(int id, std::string_view type, int x, int y,
                             std::string_view content = "") {
  return fmt::format(
      R"(<object id="{}" type="{}" x="{}" y="{}" width="16" height="16">{}</object>)", id, type,
      x * 16, y * 16, content);
}

inline std::string tile_layer(std::string_view name, int width, std::string_view tiles,
                              std::string_view content = "") {
  return fmt::format(
      R"(<layer id="{0}" name="{0}" width="{1}" height="{2}">{3}<data encoding="csv">{4}</data></layer>)",
      name, width, std::ssize(split(tiles, ",")) / width, content, tiles);
}

// The first of its tiles is 10 in a map.
inline std::string tileset(std::string_view tiles) {
  return fmt::format(
      R"(<tileset firstgid="10" name="set" tilewidth="16" tileheight="16">{}</tileset>)", tiles);
}

// A map that is five tiles long and one wide, with the spawn point at one end and the exit at the
// other. Only its edge keeps the player from walking round what is between them.
inline std::string corridor(std::string_view layers, std::string_view objects = "") {
  return tmx(fmt::format(R"({}<objectgroup name="things">{}{}{}</objectgroup>)", layers,
                         object_at(90, "spawn", 0, 0), object_at(91, "exit", 4, 0), objects),
             R"(width="5" height="1")");
}

class Levels : public Importer {
 protected:
  void SetUp() override { import("id\nherb\nkey\n"); }

  // Without their ids, in order, one a line.
  std::string objects() {
    std::multiset<std::string> lines;
    project_.snapshot().for_each<SceneObject>([&](SceneObject object) {
      object.id.reset();
      lines.insert(encode(object, true));
    });
    return fmt::format("{}", fmt::join(lines, "\n"));
  }
  std::string read(std::string_view text, std::string_view name = "main.tmx",
                   const importer::ImportOptions& options = {}) {
    import(text, options, name);
    return objects();
  }
  importer::LevelReport report_of(std::string_view text,
                                  const importer::ImportOptions& options = {},
                                  std::string_view name = "main.tmx") {
    return import(text, options, name).levels.at(0);
  }
  importer::ImportOptions rules(std::string_view yaml) {
    return mapped(fmt::format("levels: [{{{}}}]", yaml));
  }

  // What the check says of the exit: "open", "barred" or "in doubt".
  std::string way_out() {
    const std::string findings = project_.call("project.check");
    if (contains(findings, R"("rule":"undecided")") || contains(findings, "unless"))
      return "in doubt";
    return contains(findings, R"("rule":"unreachable")") ? "barred" : "open";
  }
  std::string way_out(std::string_view text, const importer::ImportOptions& options = {},
                      std::string_view name = "main.tmx") {
    import(text, options, name);
    return way_out();
  }
};

}  // namespace satchel::testing
