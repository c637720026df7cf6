#include "formats/export/exporter.h"

#include "model/project/project_file.h"
#include "tests/importer/fixture.h"

namespace satchel::testing {
namespace {

// As JSON strings, without their quotes.
constexpr std::string_view kAwkwardText =
    R"(<007|7|=1+1|-5|@x|'=x|'\"q\"|'Tis| pad |# note|##|// c|#REF!|#1|#a|//b|CAPS|0|1|1,250|1.250|true|no|null|{\"a\":1}|[1]|a,b|a;b|\"q\"|id|total|int|钻石|_x0041_|2024-03-09>)";

std::string random_item(Dice& dice, int number) {
  const auto any_text = [&] {
    return dice.one_in(4) ? dice.fill(R"("<|x\ny|x\r\ny|\tx|plain>")")
                          : '"' + dice.fill(kAwkwardText) + '"';
  };
  const auto any_number = [&] {
    return dice.fill(
        "<0|-3|1.125|0.1|0.30000000000000004|9223372036854775807|-9223372036854775808|1e-9|1e30|"
        "1250>");
  };
  const auto any_structure = [&] {
    return dice.fill(R"(<[]|{}|[1,null,"a"]|{"a":{"b":[9007199254740993]}}|{"c":1}>)");
  };
  std::string properties = fmt::format(R"("n": {}, "t": {}, "s": {}, "b": {})", any_number(),
                                       any_text(), any_structure(), dice.fill("<true|false>"));
  properties += fmt::format(R"(, "{}": {})", dice.fill("<Mixed|cost|a.b|two words| pad|=f|name|T>"),
                            dice.one_in(2) ? any_text() : any_number());
  return fmt::format(
      R"({{"id": "{}{}", "name": {}, "description": {}, "icon": {}, {}, "properties": {{{}}}}})",
      dice.fill(kAwkwardText), number == 0 ? "" : std::to_string(number), any_text(), any_text(),
      any_text(),
      dice.fill(
          R"("category": "<Food|zeal|Arms|-odd|12>", "value": <0|5|9223372036854775807>, <"heal": 1.125|"cures": ["wet"]|"resist": {"fire": 0.5}|"cast": {}|"color": ""|"slot": "ear"|"bag": {}|"consumed": true>)"),
      dice.one_in(5) ? "" : properties);
}

class Exporter : public Importer {
 protected:
  std::string exported(formats::ExportFormat format, const formats::ExportOptions& options = {}) {
    return formats::export_items(project_.snapshot(), format, options);
  }
};

TEST_F(Exporter, WhatIsExportedImportsAsTheSameItems) {
  for (std::int64_t seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    Map<std::string> items;
    for (int number = static_cast<int>(dice.between(0, 3)); number >= 0; --number) {
      const std::string item = random_item(dice, number);
      items.emplace(parse_json(item).root()["id"].text(), item);
    }
    Driver source;
    std::string list;
    for (const auto& [id, item] : items) list += (list.empty() ? "" : ",") + item;
    source.call("item.batch", fmt::format(R"({{"add_categories": true, "items": [{}]}})", list));
    for (const formats::ExportFormat format :
         {formats::ExportFormat::json, formats::ExportFormat::csv, formats::ExportFormat::tsv,
          formats::ExportFormat::xlsx}) {
      const std::string bytes = formats::export_items(source.snapshot(), format, {});
      const fs::path file = scratch_.write(fmt::format("out.{}", name_of(format)), bytes);
      Driver copy;
      importer::import_files(copy, {file}, {});
      ASSERT_EQ(summarise(Project::diff(source.snapshot(), copy.snapshot()), *Kinds::built_in()),
                "")
          << "seed " << seed << " as " << name_of(format);
      EXPECT_EQ(importer::import_files(source, {file}, {}).report.updated, 0)
          << "seed " << seed << " as " << name_of(format);
    }
  }
}

TEST_F(Exporter, FieldsAndPropertiesCanBeLeftOut) {
  import("id,name,value,weight,secret\naxe,=SUM(A1),3,2,boss\n");
  EXPECT_EQ(exported(formats::ExportFormat::csv, {.fields = {"name", "weight"}}),
            "id,name,weight\naxe,'=SUM(A1),2\n");
  for (std::size_t index = 0; index < kNamesOf<formats::ExportFormat>.size(); ++index) {
    const std::string bytes =
        exported(static_cast<formats::ExportFormat>(index), {.without = {"secret", "name"}});
    EXPECT_FALSE(contains(bytes, "boss") || contains(bytes, "secret") || contains(bytes, "SUM"))
        << index;
  }
  EXPECT_TRUE(contains(
      error_of([&] { exported(formats::ExportFormat::json, {.without = {"secert"}}); }).message,
      R"(did you mean "secret"?)"));
}

TEST_F(Exporter, AMappingGivesBackTheSourcesHeadersAndUnits) {
  const std::string table = "Code;Grams;Use;Cost\naxe;1500;once;3\nbow;250;many;0\n";
  const importer::ImportOptions options = mapped(
      R"(tables: [{delimiter: semicolon, others: refuse, columns: {id: Code, properties.weight: {from: Grams, scale: 0.001},
                                         consumed: {from: Use, values: {once: true, many: false}}, value: Cost}}])");
  import(table, options);
  EXPECT_EQ(exported(formats::ExportFormat::csv,
                     {.map = formats::MapFile::read(*options.map).tables.at(0)}),
            table);
}

TEST_F(Exporter, AMappingMustLeaveAColumn) {
  formats::TableRules map;
  map.others = formats::Others::ignore;
  for (const formats::ExportFormat format :
       {formats::ExportFormat::csv, formats::ExportFormat::xlsx})
    EXPECT_EQ(error_of([&] { exported(format, {.map = map}); }).code, ErrorCode::invalid);
}

TEST_F(Exporter, UnrealGetsItsOwnTextForms) {
  project_.call(
      "item.upsert",
      R"({"value": {"id": "rod", "consumed": true, "cures": ["wet"], "resist": {"fire": 0.5}, "scrap": {"energy": 2}, "properties": {"drop_rate": 1}}})");
  EXPECT_EQ(exported(formats::ExportFormat::unreal,
                     {.fields = {"name", "cures", "consumed", "resist", "scrap", "drop_rate"}}),
            "---,DisplayName,Cures,Consumed,Resist,Scrap,DropRate\n"
            R"csv(rod,rod,"(""wet"")",True,"((""fire"", 0.5))",(Energy=2),1)csv"
            "\n");
  project_.call("item.upsert", R"({"value": {"id": "Rod"}})");
  EXPECT_EQ(error_of([&] { exported(formats::ExportFormat::unreal); }).code, ErrorCode::invalid);
}

TEST_F(Exporter, UnrealCanReadTheCellsOfWhatAnItemLacks) {
  project_.call(
      "item.batch",
      R"({"items": [{"id": "bare"}, {"id": "rod", "color": "red", "overheal": 5, "unidentified": true, "multiply": {"x": 2}, "scrap": {"energy": 2}, "properties": {"glow": {"钻": 1e-40}, "note": "hi"}}]})");
  EXPECT_EQ(
      exported(formats::ExportFormat::unreal, {.fields = {"color", "overheal", "unidentified",
                                                          "multiply", "scrap", "glow", "note"}}),
      "---,Color,Overheal,Unidentified,Multiply,Scrap,Glow,Note\n"
      "bare,,0,False,(),(),(),\n"
      R"csv(rod,red,5,True,"((""x"", 2))",(Energy=2),"(""钻""=0.0000000000000000000000000000000000000001)",hi)csv"
      "\n");
}

TEST_F(Exporter, OnlyTheNamesThatGodotRefusesGetASuffix) {
  project_.call(
      "item.batch",
      R"({"items": [{"id": "connect_one_shot"}, {"id": "notification_extension_reloaded"}, {"id": "connect_four"}, {"id": "key_a"}]})");
  const std::string gdscript = exported(formats::ExportFormat::gdscript);
  for (const std::string_view start :
       {"const CONNECT_ONE_SHOT_", "const NOTIFICATION_EXTENSION_RELOADED_",
        "const CONNECT_FOUR :=", "const KEY_A :="})
    EXPECT_TRUE(contains(gdscript, start));
}

TEST_F(Exporter, ConstantsAreDistinctAndQuotesStayText) {
  project_.call(
      "item.batch",
      R"({"items": [{"id": "iron_sword"}, {"id": "007"}, {"id": "a\"; b\\"}, {"id": "pi"}, {"id": "to_string"}, {"id": "x-y"}, {"id": "x y"}, {"id": "é\u2028"}]})");
  const auto suffix = [](std::string_view id) { return Digest::of(id).hex().substr(0, 8); };
  const std::string csharp = exported(formats::ExportFormat::csharp);
  for (const std::string& line :
       {std::string(R"(IronSword = "iron_sword";)"), std::string(R"(Id007 = "007";)"),
        std::string(R"(AB = "a\"; b\\";)"), "ToString_" + suffix("to_string"),
        "XY_" + suffix("x-y"), "XY_" + suffix("x y"), std::string(R"( = "\u00e9\u2028";)")})
    EXPECT_TRUE(contains(csharp, line));
  const std::string gdscript = exported(formats::ExportFormat::gdscript);
  EXPECT_TRUE(contains(gdscript, R"(const IRON_SWORD := "iron_sword")"));
  EXPECT_TRUE(contains(gdscript, "const PI_" + suffix("pi")));
}

}  // namespace
}  // namespace satchel::testing
