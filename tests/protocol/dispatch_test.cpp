#include <fmt/format.h>

#include <thread>

#include "model/project/provenance.h"
#include "protocol/dispatch/snapshot.h"
#include "tests/support.h"

// What the dispatcher does for every command alike.
namespace satchel::testing {
namespace {

protocol::Reply send_text(Driver& project, std::string request) {
  return project.workspace().execute(std::move(request));
}

std::int64_t revision_of(Driver& project) { return project.head().position.revision; }

// It has all that the commands' examples name.
void furnish(Driver& project) {
  project.call("item.batch", R"({"items": [{"id": "herb"}, {"id": "potion"}]})");
  project.call("play.start");
}

TEST(Dispatch, ADryRunOfAnyCommandChangesNothing) {
  std::size_t accepted = 0;
  for (const protocol::Command& command : protocol::all_commands()) {
    Driver project;
    furnish(project);
    const auto everything = [&] {
      return project.hash() + project.call("history.list") + project.call("files.list") +
             project.call("play.sessions") + project.call("play.state");
    };
    const std::string before = everything();
    const protocol::Reply reply =
        send_text(project, fmt::format(R"({{"command": "{}", "params": {}, "dry_run": true}})",
                                       command.name, command.example));
    EXPECT_FALSE(reply.error && reply.error->code == ErrorCode::internal) << command.name;
    EXPECT_EQ(everything(), before) << command.name;
    if (!reply.error) ++accepted;
  }
  EXPECT_GT(accepted, protocol::all_commands().size() / 3);
}

TEST(Dispatch, EveryCommandRefusesAnotherRevisionAndAnUnknownParam) {
  Driver project;
  furnish(project);
  for (const protocol::Command& command : protocol::all_commands()) {
    const protocol::Reply late =
        send_text(project, fmt::format(R"({{"command": "{}", "params": {}, "if_revision": 7}})",
                                       command.name, command.example));
    EXPECT_EQ(late.error.value_or(Error()).code, ErrorCode::conflict) << command.name;
    const protocol::Reply odd = project.attempt(command.name, R"({"no_such_param": 1})");
    EXPECT_TRUE(contains(odd.json, "/no_such_param")) << command.name;
  }
  EXPECT_EQ(revision_of(project), 1);
}

TEST(Dispatch, AMalformedRequestIsAReplyThatSaysWhy) {
  Driver project;
  for (const auto& [request, code, part] :
       {std::tuple(R"({"command": "item.get")", ErrorCode::invalid, "line"),
        {R"({"params": {}})", ErrorCode::invalid, "is required"},
        {R"({"command": "item.get", "params": []})", ErrorCode::invalid, "an object"},
        {R"({"command": "item.gte"})", ErrorCode::unknown_command, "item.get"}}) {
    const protocol::Reply reply = send_text(project, request);
    EXPECT_EQ(reply.error.value_or(Error()).code, code) << request;
    EXPECT_TRUE(contains(reply.json, part));
  }
}

TEST(Dispatch, AProblemSaysWhatKindOfThingIsMissing) {
  Driver project;
  const Error error = error_of(
      [&] { project.call("item.upsert", R"({"value": {"id": "a", "category": "Nope"}})"); });
  EXPECT_EQ(error.problems.at(0).missing, "category");
}

TEST(Dispatch, AReadOnlyProjectStillReadsAndPlays) {
  protocol::LocalClient project(store::memory_storage(Project()), "it is a copy");
  const Document params = parse_json(R"({"value": {"id": "herb"}})");
  const protocol::Call edit{"item.upsert", protocol::Params(params.root())};
  EXPECT_EQ(project.send({edit}).error.value_or(Error()).message, "it is a copy");
  EXPECT_FALSE(project.send({edit, true}).error);
  EXPECT_FALSE(project.send({{"play.start"}}).error);
}

TEST(Dispatch, ARefusalAmongConcurrentEditsFailsOnlyItself) {
  Driver project;
  constexpr int kThreads = 4;
  constexpr int kEditsEach = 50;
  {
    std::vector<std::jthread> threads;
    threads.reserve(kThreads);
    for (int thread = 0; thread < kThreads; ++thread) {
      threads.emplace_back([&, thread] {
        for (int edit = 0; edit < kEditsEach; ++edit) {
          const std::string params =
              fmt::format(R"({{"value": {{"id": "{}-{}", "stack": {}}}}})", thread, edit, edit % 2);
          EXPECT_EQ(project.attempt("item.upsert", params).error.has_value(), edit % 2 == 0);
        }
      });
    }
  }
  EXPECT_EQ(project.snapshot().count(kItems), kThreads * kEditsEach / 2);
  EXPECT_EQ(revision_of(project), kThreads * kEditsEach / 2);
}

TEST(Snapshot, KeepsRowsAndColumnsThroughJson) {
  Driver project;
  project.call("import.apply",
               R"({"parts": [{"source": "a.xlsx", "sheet": "Gear", "columns": ["value"],
                                              "rows": [7], "items": [{"id": "axe"}]}]})");
  const Project copy =
      decode<protocol::Snapshot>(parse_json(project.call("project.at")).root()).project;
  EXPECT_EQ(encode(source_of(copy, key_for(kItems, "axe"))),
            R"({"file":"a.xlsx","sheet":"Gear","row":7})");
  EXPECT_EQ(write_project(copy), write_project(project.snapshot()));
}

TEST(Take, RefusesAMergeThatWouldLeaveAReferenceDangling) {
  Driver project;
  const auto take = [&](std::string_view items, std::string_view more = {}) {
    return project.attempt(
        "files.take",
        fmt::format(
            R"({{"file": "p.json", "merge": true, "content": {{"project": {{"satchel": 1, "items": [{}]}}}}{}}})",
            items, more));
  };
  take(R"({"id": "key"})");
  project.call("scene.add", R"({"value": {"id": 4, "door": {"key": "key"}}})");
  EXPECT_EQ(take("").error.value_or(Error()).message,
            R"(after the merge, in objects 4: there is no item "key")");
  EXPECT_TRUE(contains(take(R"({"id": "key"})", R"(, "if_base": "older")").json, "try again"));
  EXPECT_EQ(revision_of(project), 2);
}

}  // namespace
}  // namespace satchel::testing
