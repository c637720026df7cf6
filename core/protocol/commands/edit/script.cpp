#include "model/records/script.h"

#include "protocol/commands/edit/listing.h"
#include "script/engine.h"

namespace satchel::protocol {
namespace {

Nothing set(Draft& draft, const Script& params) {
  script::check_syntax(params, Path("source"));
  Script script = params;
  draft.put(script, Path());
  return {};
}

struct ScriptGetParams {
  std::optional<std::string> name;

  static void describe(Fields<ScriptGetParams>& fields) {
    fields.add("name", &ScriptGetParams::name, "Give only this script");
  }
};

struct ScriptGetResult {
  std::vector<Script> scripts;

  static void describe(Fields<ScriptGetResult>& fields) {
    fields.add("scripts", &ScriptGetResult::scripts, "In the order they run");
  }
};

ScriptGetResult get_script(const Project& project, const ScriptGetParams& params) {
  if (params.name) return {{project.get<Script>(*params.name, Path("name"))}};
  ScriptGetResult result;
  project.for_each<Script>([&](const Script& script) { result.scripts.push_back(script); });
  return result;
}

struct RemoveParams {
  std::string name;

  static void describe(Fields<RemoveParams>& fields) {
    fields.add("name", &RemoveParams::name, "Which script").required();
  }
};

Nothing remove_script(Draft& draft, const RemoveParams& params) {
  remove_record(draft, kScripts, params.name, Path("name"));
  return {};
}

}  // namespace

Commands script_commands() {
  return {
      command<set>(
          "script.set", "Add a world script, or replace one",
          R"json({"name": "welcome", "source": "function start() give_item('herb') end"})json"),
      command<get_script>("script.get", "Read the world scripts"),
      command<remove_script>("script.remove", "Remove a world script", R"({"name": "welcome"})"),
  };
}

}  // namespace satchel::protocol
