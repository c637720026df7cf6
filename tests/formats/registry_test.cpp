#include "formats/registry.h"

#include "base/text/text.h"
#include "formats/export/exporter.h"
#include "model/project/provenance.h"
#include "tests/importer/fixture.h"

namespace satchel::testing {
namespace {

using formats::FileFormat;
using FormatRegistry = Importer;

// A small file of each format that is read, but that cannot be got by exporting a table.
std::optional<std::string_view> sample_of(const FileFormat& format) {
  const Map<std::string_view> samples{
      {"lua", "function on_start() end\n"},
      {"tiled", R"(<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
         <objectgroup name="things"><object id="1" type="spawn" x="8" y="8"/></objectgroup></map>)"},
      {"ldtk", R"({"jsonVersion": "1.5.3", "defaultGridSize": 8, "defs": {}, "levels": [
         {"identifier": "cave", "iid": "a", "pxWid": 32, "pxHei": 32, "worldX": 0, "worldY": 0,
          "layerInstances": []}]})"},
  };
  const auto found = samples.find(format.name);
  return found == samples.end() ? std::nullopt : std::optional(found->second);
}

std::string_view recognised(const fs::path& path, std::string bytes,
                            const formats::TableArea& rules = {}) {
  return formats::open_source_file(path, std::move(bytes), rules).format->name;
}

TEST_F(FormatRegistry, NoTwoFormatsShareANameOrAnExtension) {
  std::set<std::string> seen;
  const auto claim = [&](std::string_view use, std::string_view words) {
    if (words.empty()) return;
    EXPECT_EQ(words, lowercase(words));
    for (const std::string_view word : split(words, " "))
      EXPECT_TRUE(seen.insert(fmt::format("{} {}", use, word)).second) << use << " " << word;
  };
  for (const FileFormat* format : formats::all_formats()) {
    EXPECT_FALSE(format->name.empty());
    claim("name", format->name);
    claim("read", format->read.extensions);
    claim("write", format->write.extensions);
  }
}

TEST_F(FormatRegistry, EveryFormatThatIsWrittenGivesTheSameBytesEachTime) {
  import("id,name\niron_axe,Axe\n");
  for (const FileFormat* format : formats::all_formats()) {
    SCOPED_TRACE(format->name);
    if (format->write.items == nullptr) {
      EXPECT_EQ(format->write.extensions, "");
      EXPECT_EQ(formats::writable_format_named(format->name), nullptr);
      continue;
    }
    const std::string bytes = formats::export_items(project_.snapshot(), *format, {});
    EXPECT_TRUE(format->read.is_binary || contains(bytes, "iron_axe"));
    EXPECT_EQ(bytes, formats::export_items(project_.snapshot(), *format, {}));
    EXPECT_EQ(formats::writable_format_named(format->name), format);
    if (format->write.extensions.empty()) continue;
    for (const std::string_view extension : split(format->write.extensions, " "))
      EXPECT_EQ(formats::writable_format_of(fmt::format("out{}", extension)), format);
  }
}

TEST_F(FormatRegistry, EveryFormatThatIsReadImportsASample) {
  import("id,name\niron_axe,Axe\n");
  for (const FileFormat* format : formats::all_formats()) {
    SCOPED_TRACE(format->name);
    const formats::FormatReader& reader = format->read;
    if (reader.tables == nullptr && reader.levels == nullptr && reader.script == nullptr) {
      EXPECT_EQ(reader.extensions, "");
      EXPECT_NE(format->write.items, nullptr) << "it can be neither read nor written";
      continue;
    }
    const std::optional<std::string_view> sample = sample_of(*format);
    ASSERT_TRUE(sample || format->write.items != nullptr) << "add a file to sample_of";
    const std::string bytes =
        sample ? std::string(*sample) : formats::export_items(project_.snapshot(), *format, {});
    const std::string name = fmt::format("sample{}", split(reader.extensions, " ").front());
    EXPECT_EQ(recognised(name, bytes), format->name);
    EXPECT_NE(hash_of(bytes, {}, name), Driver().hash());
  }
}

TEST_F(FormatRegistry, ContentDecidesWhereTheExtensionCannot) {
  EXPECT_EQ(recognised("items.csv", "PK\3\4"), "xlsx");
  EXPECT_EQ(recognised("items.CSV", "[]"), "csv");
  EXPECT_EQ(recognised("items.txt", "// A comment\n[]"), "json");
  EXPECT_EQ(recognised("items", "id,name\n"), "csv");
  EXPECT_EQ(recognised("items.dat", "[]", {.rows_at = "$"}), "json");
  EXPECT_EQ(recognised("items.dat", "[]", {.rows_at = "$", .delimiter = formats::Delimiter::pipe}),
            "csv");
  EXPECT_EQ(recognised("cave.json", R"({"layers": [], "tilewidth": 8})"), "tiled");
  EXPECT_EQ(recognised("cave.tmj", R"({"jsonVersion": "1", "defs": {}})"), "ldtk");
  EXPECT_EQ(recognised("items.ldtk", "[]"), "json");
  EXPECT_TRUE(contains(error_of([] { recognised("items.dat", "[]"); }).message,
                       formats::describe_readable_formats()));
}

TEST_F(FormatRegistry, APlaceIsARowInASheetAndALineElsewhere) {
  EXPECT_EQ(formats::describe_place({"Items.XLSX", "", 14}), "Items.XLSX row 14");
  EXPECT_EQ(formats::describe_place({"items.txt", "", 14}), "items.txt row 14");
  EXPECT_EQ(formats::describe_place({"cave.tmx", "", 9}), "cave.tmx line 9");
  EXPECT_EQ(formats::describe_place({"items.csv", "", 0}), "items.csv");
}

}  // namespace
}  // namespace satchel::testing
