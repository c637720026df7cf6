#include "model/edit/merge.h"

#include <fmt/format.h>

#include "model/project/project_file.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

Project project(std::string_view items, std::string_view categories = "") {
  return read_project(
      parse_json(
          fmt::format(
              R"({{"satchel": 1, "inventory": {{"categories": ["Materials"{}]}}, "items": [{}]}})",
              categories, items))
          .root());
}

TEST(Merge, KeepsBothSidesFieldByField) {
  const auto [merged, conflicts] = merge(
      project(R"({"id": "a", "properties": {"x": 1, "y": 1}}, {"id": "b"}, {"id": "c"})"),
      project(R"({"id": "a", "value": 2, "properties": {"y": 1}}, {"id": "c"}, {"id": "ours"})",
              R"(, "Ours")"),
      project(R"({"id": "a", "properties": {"x": 1, "y": 3}}, {"id": "b"}, {"id": "theirs"})",
              R"(, "Theirs")"));
  EXPECT_TRUE(conflicts.empty());
  EXPECT_EQ(
      write_project(merged),
      write_project(project(
          R"({"id": "a", "value": 2, "properties": {"y": 3}}, {"id": "ours"}, {"id": "theirs"})",
          R"(, "Theirs", "Ours")")));
}

TEST(Merge, NamesEveryDisagreementAndTakesTheirSide) {
  const Project theirs =
      project(R"({"id": "a", "value": 2}, {"id": "b", "value": 2}, {"id": "c"})");
  const auto [merged, conflicts] =
      merge(project(R"({"id": "a"}, {"id": "b"})"),
            project(R"({"id": "a", "value": 1}, {"id": "c", "value": 1})"), theirs);
  ASSERT_EQ(conflicts.size(), 3);
  EXPECT_EQ(conflicts[0].message, R"(item "a": value is 1 in the database, but 2 in the file)");
  EXPECT_EQ(conflicts[1].message,
            R"(item "b" was removed from the database, but changed in the file)");
  EXPECT_EQ(merged.hash(), theirs.hash());
}

TEST(Merge, ABaseAdvancesOnlyToWhatBothSidesAgreeOn) {
  const Project advanced = advance_base(
      project(R"({"id": "a", "value": 1, "stack": 1}, {"id": "b"})"),
      project(R"({"id": "a", "value": 2, "stack": 2}, {"id": "both"}, {"id": "ours"})"),
      project(R"({"id": "a", "value": 3, "stack": 2}, {"id": "b"}, {"id": "both"})"));
  EXPECT_EQ(write_project(advanced),
            write_project(
                project(R"({"id": "a", "value": 1, "stack": 2}, {"id": "b"}, {"id": "both"})")));
}

}  // namespace
}  // namespace satchel::testing
