#include "formats/yaml.h"

#include <fmt/format.h>

#include "tests/support.h"

namespace satchel::testing {
namespace {

std::string as_json(std::string yaml) {
  return to_json(formats::parse_yaml(std::move(yaml)).root());
}

TEST(Yaml, ScalarsAreThoseOfVersion12) {
  EXPECT_EQ(as_json("[no, on, 010, 0x1F, 0o17, 1e3, ~, True, '7', !!str 8, 1d4, 1_000]"),
            R"(["no","on",10,31,15,1000,null,true,"7","8","1d4","1_000"])");
  EXPECT_EQ(as_json("\xEF\xBB\xBF"
                    "a:\r\nb: |\r\n  x\r\n"),
            R"({"a":null,"b":"x\n"})");
}

TEST(Yaml, AliasesRepeatTheirAnchor) {
  EXPECT_EQ(as_json("a: &p [1, {b: 2}]\nc: *p"), R"({"a":[1,{"b":2}],"c":[1,{"b":2}]})");
}

TEST(Yaml, ErrorsNameTheLine) {
  for (const char* text : {"a: 1\nb: 2\na: 3", "a: 1\nb: 2\nc: *nowhere", "a: 1\nb: 2\n---\nc: 3",
                           "a: 1\nb: 2\nc: d: e"}) {
    EXPECT_EQ(error_of([&] { formats::parse_yaml(text); }).problems.at(0).line, 3) << text;
  }
}

TEST(Yaml, AliasesCannotExplodeOrNestWithoutLimit) {
  std::string wide = "a0: &a0 [x, x]\n";
  std::string deep = "a0: &a0 [x]\n";
  for (int level = 1; level < 100; ++level) {
    wide += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
    deep += fmt::format("a{0}: &a{0} [*a{1}]\n", level, level - 1);
  }
  EXPECT_TRUE(contains(error_of([&] { formats::parse_yaml(wide); }).message, "aliases expand"));
  EXPECT_TRUE(contains(error_of([&] { formats::parse_yaml(deep); }).message, "nested"));
}

}  // namespace
}  // namespace satchel::testing
