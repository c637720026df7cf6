#include "model/project/project_file.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

// Many of these are refused, which is the point.
protocol::Reply random_edit(Driver& project, Dice& dice) {
  constexpr auto kEdits = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"item.upsert",
       R"({"value": {"id": "i<0..5>", "stack": <0..9>, "category": "<Food|Keys|Loot>", "slot": <null|"head"|"hat">}})"},
      {"item.upsert",
       R"({"value": {"id": "i<0..5>", "cast": {"ammo": "i<0..5>"}, "properties": {"weight": <0.1|7|"x"|null>}}})"},
      {"item.batch",
       R"({"items": [{"id": "i<0..5>"}, {"id": "i<0..5>", "value": <0..3>}], "remove": [<|"i1"|"i2">]})"},
      {"item.remove", R"({"id": "i<0..5>"})"},
      {"item.rename", R"({"from": "i<0..5>", "to": "i<0..5>"})"},
      {"inventory.set",
       R"({"patch": {"start": {"i<0..5>": <1|null>}, "limit": <null|{"property": "weight", "max": 2.5}>}})"},
      {"inventory.set",
       R"({"patch": {"categories": [<"Food"|"Loot", "Keys"|"Materials", "Food", "Keys">]}})"},
      {"inventory.rename",
       R"({"kind": "category", "from": "<Food|Keys|Loot>", "to": "<Food|Keys|Loot>", "merge": <true|false>})"},
      {"inventory.rename", R"({"kind": "slot", "from": "<head|hat>", "to": "<head|hat>"})"},
      {"rules.set",
       R"({"profile": "<arcade|arena>", "patch": {"player": {"stats": {"attack": <null|3>}}, "statuses": {"wet": null}}})"},
      {"scene.batch",
       R"({"objects": [{"id": <1..4>, "pickup": <null|{"item": "i0"}|{"item": "i3"}>, "loot": <null|"t">}]})"},
      {"scene.add",
       R"({"value": {"shop": {"prices": {"i<0..5>": 2}}, "door": {"key": "i<0..5>"}, "position": [0.1, <-9..9>]}})"},
      {"scene.remove", R"({"id": <1..8>})"},
      {"loot.upsert", R"({"value": {"id": "t", "entries": [{"item": "i<0..5>"}]}})"},
      {"loot.remove", R"({"id": "t"})"},
      {"script.set", R"({"name": "s", "source": "-- <0..3>\n"})"},
  });
  const auto [command, params] = kEdits.at(dice.between(0, kEdits.size() - 1));
  return project.attempt(command, dice.fill(params));
}

// Reading an export back checks every reference, and builds the index from nothing.
void expect_whole(const Project& project) {
  const std::string text = write_project(project);
  const Project reread = read_project(parse_json(text).root());
  EXPECT_EQ(reread.hash(), project.hash());
  EXPECT_EQ(write_project(reread), text);
  for (const std::string& id : reread.names_in_use(kItems)) {
    EXPECT_EQ(project.users_of(kItems, id).size(), reread.users_of(kItems, id).size());
  }
  EXPECT_EQ(project.names_in_use(kItems), reread.names_in_use(kItems));
}

TEST(Project, RandomEditsKeepItValidAndUndoPassesThroughTheSameHashes) {
  for (int seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Scratch scratch;
    std::vector<std::string> hashes;
    {
      Driver project(store::file_storage(scratch / "p.db"));
      hashes.push_back(project.hash());
      for (int round = 0; round < 150; ++round) {
        const protocol::Reply reply = random_edit(project, dice);
        ASSERT_FALSE(reply.error &&
                     (project.hash() != hashes.back() || reply.error->code == ErrorCode::internal))
            << reply.json;
        if (project.hash() != hashes.back()) hashes.push_back(project.hash());
        if (hashes.size() > 1 && dice.one_in(12)) {
          project.call("history.undo");
          hashes.pop_back();
        }
        expect_whole(project.snapshot());
      }
    }
    ASSERT_GT(hashes.size(), 10);
    Driver reopened(store::file_storage(scratch / "p.db"));
    for (std::size_t step = hashes.size() - 1; step > 0; --step) {
      ASSERT_EQ(reopened.hash(), hashes[step]);
      reopened.call("history.undo");
    }
    EXPECT_EQ(reopened.attempt("history.undo").error.value().code, ErrorCode::conflict);
    for (std::size_t step = 1; step < hashes.size(); ++step) {
      reopened.call("history.redo");
      ASSERT_EQ(reopened.hash(), hashes[step]);
    }
  }
}

TEST(Project, TheOrderOfInsertionChangesNeitherTheHashNorPlay) {
  const auto outcome = [](std::string_view first, std::string_view second) {
    Driver project;
    project.call("item.upsert", R"({"preset": "gold"})");
    project.call("scene.add", first);
    project.call("scene.add", second);
    std::string all = project.hash() + project.call("play.start");
    all += project.call("play.interact");
    return all + project.call("play.state");
  };
  const std::string_view one = R"({"value": {"id": 1, "pickup": {"item": "gold"}}})";
  const std::string_view two = R"({"value": {"id": 2, "pickup": {"item": "gold", "count": 5}}})";
  EXPECT_EQ(outcome(one, two), outcome(two, one));
}

}  // namespace
}  // namespace satchel::testing
