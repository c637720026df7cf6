#include "protocol/commands/edit/check.h"

#include "base/json/json.h"
#include "protocol/commands/play/saves.h"
#include "protocol/sessions/session.h"

namespace satchel::protocol {
namespace {

// A session that nobody else can see, so a check disturbs no game.
class PrivateGame : public analysis::Game {
 public:
  PrivateGame(const Project& project, Origin origin, std::vector<std::string>* warnings = nullptr)
      : session_({project}, std::move(origin), warnings) {
    session_.stop_recording();
  }

  const sim::World& world() const override { return session_.world; }

  void send(std::string_view command, const std::string& params) override {
    const Document document = parse_json(params);
    std::string unread;
    JsonWriter result(unread);
    Play play(session_.world);
    session_.run(play, find_command(command), Params(document.root()), false, result);
  }

 private:
  Session session_;
};

analysis::Report check_saves(SessionContext& context, const analysis::CheckOptions& options) {
  Project project;
  Map<analysis::LoadGame> saves;
  context.with_history([&](store::History& history) {
    project = history.head().project;
    for (const std::string& name : history.storage().names(store::SideTable::saves)) {
      try {
        saves[name] = [&project, save = read_save(history.storage(), name)](
                          std::vector<std::string>& warnings) {
          return std::make_unique<PrivateGame>(project, Origin{.save = save}, &warnings);
        };
      } catch (const Error& error) {
        saves[name] =
            [error](std::vector<std::string>& /*warnings*/) -> std::unique_ptr<analysis::Game> {
          throw Error(error);
        };
      }
    }
  });
  return analysis::check_saves(project, saves, options);
}

SourcesResult find_sources(const Project& project, const SourcesParams& params) {
  SourcesResult result;
  for (const std::string& item : params.items) {
    if (auto place = source_of(project, key_for(kItems, item)))
      result.items[item] = std::move(*place);
  }
  for (const std::int64_t object : params.objects) {
    if (auto place = source_of(project, object_key(object)))
      result.objects[std::to_string(object)] = std::move(*place);
  }
  return result;
}

}  // namespace

void SourcesParams::describe(Fields<SourcesParams>& fields) {
  fields.add("items", &SourcesParams::items, "Their ids").any_count();
  fields.add("objects", &SourcesParams::objects, "Their ids").range(0, kMaxObjectId).any_count();
}

void SourcesResult::describe(Fields<SourcesResult>& fields) {
  fields.add("items", &SourcesResult::items, "By id, for those that were imported").any_count();
  fields.add("objects", &SourcesResult::objects, "By id, for those that were imported").any_count();
}

analysis::Report check_project(const Project& project, const analysis::CheckOptions& options) {
  const auto new_game = [&](const std::string& scene) {
    return std::make_unique<PrivateGame>(project, Origin{.scene = scene});
  };
  return analysis::check(project, new_game, options);
}

Commands check_commands() {
  return {
      command<check_project>(
          "project.check",
          "Find what cannot be reached, dead ends, profit loops and items with no source"),
      command<find_sources>("project.sources", "Read which file and row records were imported from",
                            R"({"items": ["herb"]})"),
      command<check_saves>("save.check",
                           "Find the saves that the project as it is now would break"),
  };
}

}  // namespace satchel::protocol
