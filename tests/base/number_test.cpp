#include "base/text/number.h"

#include "base/text/decimal.h"
#include "base/text/text.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

TEST(Number, EachValueHasOneSpelling) {
  for (const auto& [text, canonical] : {std::pair("0.10", "0.1"),
                                        {"1.0", "1"},
                                        {"1e2", "100"},
                                        {"-0.0", "0"},
                                        {"+007", "7"},
                                        {".5", "0.5"},
                                        {"5.", "5"},
                                        {"12.5E-3", "0.0125"},
                                        {"1.5e300", "1.5e300"},
                                        {"0.1e-30", "1e-31"},
                                        {"18446744073709551617", "18446744073709551617"}}) {
    EXPECT_EQ(canonical_number(text), canonical) << text;
    EXPECT_EQ(canonical_number(canonical), canonical);
  }
}

TEST(Number, OtherTextIsNotANumber) {
  for (const char* text :
       {"", "-", ".", "1e", "1d4", "1 2", "inf", "nan", "0x10", "1e999", "--1", "+-1"}) {
    EXPECT_FALSE(canonical_number(text)) << text;
  }
}

TEST(Number, TheQuickTestPassesOnlyCanonicalNumbers) {
  Dice dice(1);
  for (int round = 0; round < 20'000; ++round) {
    const std::string text = dice.fill("<|-><|0|00|7|10|305><|.><|0|5|50|05><||e1>");
    if (is_plain_number(text)) {
      EXPECT_EQ(canonical_number(text), text);
    }
  }
}

TEST(Decimal, TenthsAddUpExactly) {
  const Decimal tenth = Decimal::parse("0.1").value();
  EXPECT_EQ((tenth + tenth + tenth).to_string(), "0.3");
  EXPECT_EQ(Decimal::parse("0.3")->fits(tenth), 3);
  EXPECT_EQ(Decimal::parse("0.299999999999999999")->fits(tenth), 2);
}

TEST(Decimal, HoldsAny64BitWholeNumberAndNothingNegative) {
  EXPECT_EQ(Decimal::parse("9223372036854775807")->to_string(), "9223372036854775807");
  EXPECT_FALSE(Decimal::parse("-1"));
  EXPECT_FALSE(Decimal::parse("100000000000000000000"));
  EXPECT_FALSE(Decimal::parse("\"heavy\""));
  EXPECT_EQ(Decimal().fits(Decimal()), INT64_MAX);
}

TEST(Text, SuggestsOnlyWhatIsClose) {
  const std::vector<std::string_view> fields{"stack", "slot", "value"};
  EXPECT_EQ(did_you_mean("satck", fields), R"(; did you mean "stack"?)");
  EXPECT_EQ(did_you_mean("VALUE", fields), R"(; did you mean "value"?)");
  EXPECT_EQ(did_you_mean("weight", fields), "");
}

TEST(Text, ControlCharactersAreSpeltOut) {
  EXPECT_EQ(printable("a\x1b[31m\n\xC2\x9B é"), R"(a\u001b[31m\n\u009b é)");
  EXPECT_TRUE(is_utf8(quote("\xFF")));
}

}  // namespace
}  // namespace satchel::testing
