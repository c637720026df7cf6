#include <fmt/format.h>

#include "model/edit/field_changes.h"
#include "model/edit/merge.h"
#include "model/project/project_file.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

// A kind with no struct, and no code anywhere that knows of it.
class RuntimeKind : public ::testing::Test {
 protected:
  RuntimeKind() {
    fields_.add<std::string>("id", "Its name").required().name(kMaxNameLength);
    fields_.add<std::int64_t>("health", "At the start").range(0, 999);
    fields_.add<std::optional<std::string>>("drop", "What it leaves").refers_to(kItems);
    fields_.add<std::vector<std::string>>("allies", "Who comes to help").refers_to(kEnemies);
    kinds_->add(
        std::make_shared<RecordKind>(kEnemies, fields_, KindNames{"Enemy", "enemies", "Foes"}));
  }

  Project project(std::string_view enemies) const {
    const std::string text =
        fmt::format(R"({{"satchel": 1, "items": [{{"id": "fang"}}], "enemies": [{}]}})", enemies);
    return read_project(parse_json(text).root(), kinds_);
  }

  static constexpr Domain kEnemies{kRuntimeTag, "enemy"};
  static constexpr std::string_view kPack =
      R"({"id": "cub"}, {"id": "wolf", "health": 9, "drop": "fang", "allies": ["cub"]})";
  RuntimeFields fields_;
  std::shared_ptr<Kinds> kinds_ = std::make_shared<Kinds>(*Kinds::built_in());
};

TEST_F(RuntimeKind, IsHashedExportedAndReadBack) {
  const Project pack = project(kPack);
  EXPECT_EQ(pack.count(kEnemies), 2);
  EXPECT_NE(pack.hash(), project(R"({"id": "cub"})").hash());
  const std::string text = write_project(pack);
  EXPECT_TRUE(contains(text, R"({"id":"wolf","health":9,"drop":"fang","allies":["cub"]})"));
  EXPECT_EQ(read_project(parse_json(text).root(), kinds_).hash(), pack.hash());
}

TEST_F(RuntimeKind, IsValidated) {
  const Error error =
      error_of([&] { project(R"({"id": "wolf", "health": -1, "allies": ["wolff"]})"); });
  ASSERT_EQ(error.problems.size(), 2);
  EXPECT_EQ(error.problems[0].path, "/enemies/0/health");
  EXPECT_EQ(error.problems[1].message, R"(there is no enemy "wolff"; did you mean "wolf"?)");
}

TEST_F(RuntimeKind, KeepsWhatItRefersToAndFollowsRenames) {
  for (const std::string& key : {key_for(kItems, "fang"), key_for(kEnemies, "cub")}) {
    Draft draft(project(kPack));
    draft.remove(key, Path());
    EXPECT_TRUE(contains(error_of([&] { draft.settle(); }).message, R"(is used by enemy "wolf")"));
  }
  Draft draft(project(kPack));
  EXPECT_EQ(draft.redirect(kEnemies, "cub", "wolf"), 1);
  EXPECT_TRUE(contains(write_project(draft.project()), R"("allies":["wolf"])"));
}

TEST_F(RuntimeKind, IsDiffedAndMergedFieldByField) {
  const Project base = project(R"({"id": "wolf"})");
  const Project ours = project(R"({"id": "wolf", "health": 5})");
  const ChangeSet changes = Project::diff(base, ours);
  EXPECT_EQ(summarise(changes, *kinds_), R"(changed enemy "wolf" (health))");
  EXPECT_EQ(encode(field_changes(changes.at(0), *kinds_)),
            R"([{"field":"health","before":0,"after":5}])");
  EXPECT_EQ(merge(base, ours, project(R"({"id": "wolf", "drop": "fang"})")).project.hash(),
            project(R"({"id": "wolf", "health": 5, "drop": "fang"})").hash());
}

TEST(Kinds, EachHasItsOwnTagAndSectionAndBeginsWithItsId) {
  std::set<char> tags{kSettings.tag,    kSources.tag,      kOriginals.tag,  kImports.tag,
                      kCategories.tag,  kSlots.tag,        kCurrencies.tag, kDisguises.tag,
                      kObjectNames.tag, kUniqueValues.tag, kRuntimeTag};
  std::set<std::string_view> sections;
  for (const auto& kind : Kinds::built_in()->listed()) {
    const std::string_view section = kind->names().section;
    EXPECT_TRUE(tags.insert(kind->domain().tag).second) << section << " needs a tag of its own";
    EXPECT_TRUE(sections.insert(section).second) << section;
    const std::string_view first = kind->fields().all().front().name;
    EXPECT_TRUE(first == "id" || first == "name") << section;
  }
}

TEST(Scenes, AreReferredToByTheirObjectsAndExits) {
  Driver project;
  project.call("scene.batch", R"({"objects": [{"scene": "cellar"}, {"exit": {"to": "cellar"}}]})");
  const std::string before = project.hash();
  Draft draft(project.snapshot());
  EXPECT_EQ(draft.redirect(kScenes, "cellar", "crypt"), 2);
  EXPECT_EQ(draft.project().scenes(), (std::vector<std::string>{"crypt", "main"}));

  project.call("scenes.upsert", R"({"value": {"id": "cellar", "title": "The cellar"}})");
  EXPECT_TRUE(contains(write_project(project.snapshot()), R"("scenes": [)"));
  project.call("scenes.remove", R"({"id": "cellar"})");
  EXPECT_EQ(project.hash(), before);
  EXPECT_FALSE(contains(write_project(project.snapshot()), R"("scenes")"));
}

}  // namespace
}  // namespace satchel::testing
