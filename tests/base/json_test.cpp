#include "base/json/json.h"

#include <fmt/format.h>

#include "base/json/json_writer.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

std::string reread(std::string text) { return to_json(parse_json(std::move(text)).root()); }

TEST(Json, KeepsEveryDigitAndCharacter) {
  EXPECT_EQ(
      reread(R"( {"a\"b": [9223372036854775807, 0.10, 1E2, "\u00e9\n\u0000\\", null, true]} )"),
      R"({"a\"b":[9223372036854775807,0.1,100,"é\n\u0000\\",null,true]})");
  EXPECT_EQ(reread("\xEF\xBB\xBF 1.50\n"), "1.5");
  EXPECT_EQ(reread(R"("\ud83d\ude00")"), "\"😀\"");
}

TEST(Json, RefusesWhatIsNotJson) {
  using namespace std::string_literals;
  for (const std::string& text :
       {""s, "{"s, "[1,]"s, "{} x"s, "{}{}"s, "1 2"s, "[01]"s, "[+1]"s, "[.5]"s, "[1e999]"s,
        "[tru]"s, "[nulll]"s, R"({"a" 1})"s, "\"\xFF\""s, R"("\ud800")"s, "{}\0 more"s, "[1]]"s,
        R"({"a":1]})"s, "[[1}]"s}) {
    const Error error = error_of([&] { parse_json(text); });
    EXPECT_EQ(error.code, ErrorCode::invalid) << text;
    EXPECT_NO_THROW(parse_json(protocol::Reply::of(error).json)) << text;
  }
}

TEST(Json, ErrorsNameTheLine) {
  EXPECT_EQ(error_of([] { parse_json("{\n\"a\": 1,\n\"b\": oops\n}"); }).problems.at(0).line, 3);
  EXPECT_EQ(error_of([] { parse_json_or_lines("{\"a\": 1}\n\n{\"a\": }\n"); }).problems.at(0).line,
            3);
}

TEST(Json, RefusesARepeatedKeyInMapsOfAnySize) {
  for (const int others : {0, 100}) {
    std::string text = R"({"twice": 1,)";
    for (int key = 0; key < others; ++key) text += fmt::format(R"("{}": 0,)", key);
    const Error error = error_of([&] { parse_json(text + "\n\"twice\": 2}"); });
    EXPECT_TRUE(contains(error.message, R"("twice" appears twice)"));
    EXPECT_EQ(error.problems.at(0).line, 2);
  }
}

TEST(Json, RefusesDeepNesting) {
  const std::string deep = std::string(200'000, '[') + std::string(200'000, ']');
  EXPECT_TRUE(contains(error_of([&] { parse_json(deep); }).message, "nested"));
}

}  // namespace
}  // namespace satchel::testing
