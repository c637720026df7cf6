#include "base/reflect/fields.h"

#include "model/project/keys.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

Item patched(std::string_view base, std::string_view patch) {
  Item item = decode<Item>(parse_json(std::string(base)).root());
  Problems problems;
  Codec<Item>::read(parse_json(std::string(patch)).root(), item,
                    {problems, Path(), kUnconstrained, false});
  throw_if_any(problems);
  return item;
}

std::string merged(std::string_view base, std::string_view patch) {
  return encode(patched(base, patch), true);
}

TEST(Fields, APatchMergesMapsReplacesListsAndResetsWithNull) {
  EXPECT_EQ(
      merged(
          R"({"id": "a", "stack": 5, "cures": ["wet"], "resist": {"fire": 0.5, "ice": 2}, "cast": {"range": 3}})",
          R"({"stack": null, "cures": ["burning"], "resist": {"ice": null}, "cast": {"amount": 1}})"),
      R"({"id":"a","cures":["burning"],"resist":{"fire":0.5},"cast":{"amount":1,"range":3}})");
}

TEST(Fields, CustomPropertiesMergeAtEveryDepthAndSortTheirKeys) {
  EXPECT_EQ(merged(R"({"id": "a", "properties": {"x": {"b": 1, "c": {"d": 2}}}})",
                   R"({"properties": {"x": {"c": {"d": null}, "a": [{"z": null, "y": 1.0}]}}})"),
            R"({"id":"a","properties":{"x":{"a":[{"y":1,"z":null}],"b":1,"c":{}}}})");
}

TEST(Fields, ReportsEveryProblemWithItsPointer) {
  const Error error = error_of([] {
    patched(
        R"({"id": "a"})",
        R"({"stakc": 1, "stack": 0, "value": 1.5, "id": 7, "buff": {}, "resist": {"fier": 1}, "bonus": {"a/b": "x"}})");
  });
  std::string report;
  for (const Problem& problem : error.problems)
    report += problem.path + ": " + problem.message + '\n';
  EXPECT_EQ(report, R"(/stakc: unknown key "stakc"; did you mean "stack"?
/stack: must be a whole number (1 to 1000000000), not 0
/value: must be a whole number, not 1.5
/id: must be text, not 7; put it in quotes
/buff/seconds: "seconds" is required
/resist/fier: must be physical, blunt, explosive, fire, electric, ice or water, not "fier"; did you mean "fire"?
/bonus/a~1b: must be a number (-1000000000 to 1000000000), not "x"
)");
}

TEST(Fields, WholeNumbersAreExactTo64Bits) {
  EXPECT_EQ(patched(R"({"id": "a"})", R"({"value": 9223372036854775807})").value, INT64_MAX);
  EXPECT_TRUE(contains(
      error_of([] { patched(R"({"id": "a"})", R"({"value": 9223372036854775808})"); }).message,
      "64 bits"));
}

TEST(Fields, AnIdHasUpTo128CharactersAndNoControlCharacter) {
  std::string longest;
  for (int count = 0; count < 128; ++count) longest += "é";
  EXPECT_EQ(patched(R"({"id": ")" + longest + "\"}", "{}").id, longest);
  for (const std::string& id :
       {longest + "e", std::string(), std::string("a\\tb"), std::string("a\\u0085")}) {
    EXPECT_EQ(error_of([&] { patched(R"({"id": ")" + id + "\"}", "{}"); }).problems.at(0).path,
              "/id");
  }
}

TEST(Fields, PackingLosesNothing) {
  for (const auto& [id, item] : presets())
    EXPECT_EQ(encode(unpack<Item>(pack(item))), encode(item));
  for (const Profile profile : {Profile::arcade, Profile::arena, Profile::roguelike}) {
    EXPECT_EQ(encode(unpack<Rules>(pack(Rules::of(profile)))), encode(Rules::of(profile)));
  }
}

TEST(Fields, ACutShortRecordIsAnErrorAndNotACrash) {
  const Record whole = pack(presets().at("flame_tunic"));
  for (std::size_t size = 0; size < whole.body().size(); ++size) {
    EXPECT_THROW(unpack<Item>({whole.key(), whole.body().substr(0, size)}), Error);
  }
}

}  // namespace
}  // namespace satchel::testing
