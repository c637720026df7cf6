#include "script/engine.h"

#include <fmt/format.h>

#include <lua.hpp>

#include "base/text/text.h"
#include "script/api.h"
#include "script/globals_guard.h"
#include "script/lua_data.h"
#include "script/sandbox.h"
#include "script_api/api_table.h"
#include "sim/bags/equipment.h"

namespace satchel::script {
namespace {

using sim::Event;
using sim::EventType;

constexpr std::size_t kMaxStateBytes = 4 << 20;

// Returns the hook's arguments as a JSON list. Returns nothing if this event should not run its
// hook, such as a change to a balance that no item stands for.
std::optional<std::string> arguments_for(const sim::World& world, const Event& event) {
  std::string text;
  JsonWriter json(text);
  json.open_list();
  if (event.change) {
    if (*event.change == 0 || !event.item) return std::nullopt;
    json.text(*event.item);
    json.integer(event.total ? *event.total : *event.count);
  } else if (event.type == EventType::itemUsed) {
    json.text(*event.item);
  } else if (event.item && !event.object) {
    // Swapping one item for another runs the hook once, for the item that was put on.
    const bool emptied = event.type == EventType::itemUnequipped;
    if (event.slot.empty() ||
        (emptied && worn_in(world, world.find_actor(*event.actor), event.slot))) {
      return std::nullopt;
    }
    json.text(event.slot);
    json.text(emptied ? "" : *event.item);
  } else if (event.object) {
    json.text(std::to_string(*event.object));
  } else {
    return std::nullopt;
  }
  json.close_list();
  return text;
}

// One Lua state with the scripts loaded. Scripts may remember things only in `state`, which is read
// from the world before each hook and written back after it. A hook therefore sees the same data
// whether or not the game was saved and loaded, and however time was divided into commands.
class Interpreter {
 public:
  explicit Interpreter(const Project& project) {
    sandbox_.protect([&](lua_State* lua) {
      install_api(lua, context_);
      sandbox_.seal();
      project.for_each<Script>([&](const Script& script) {
        sandbox_.load(script);
        scripts_.push_back(script.id);
      });
      sandbox_.push_state();
      initial_state_ = to_state(lua);
      lua_pop(lua, 1);
      guard_.remember(sandbox_, scripts_);
    });
  }

  void begin() { sandbox_.begin_command(); }

  bool defines(const char* function) {
    bool found = false;
    sandbox_.protect([&](lua_State* /*lua*/) {
      found = std::ranges::any_of(scripts_, [&](const std::string& script) {
        return sandbox_.push_function(script, function);
      });
    });
    return found;
  }

  // Calls the function in every script that has it, or only in the one named.
  void call(sim::World& world, sim::ActorHandle actor, const char* function,
            const std::string& arguments, std::string_view only_in = {}) {
    context_.world = &world;
    context_.actor = actor;
    sandbox_.begin_tick(world.tick());
    in_hook_ = true;
    sandbox_.protect([&](lua_State* lua) {
      for (const std::string& script : scripts_) {
        if ((!only_in.empty() && script != only_in) || !sandbox_.push_function(script, function))
          continue;
        load_state(lua, world);
        sandbox_.call(script, push_each(lua, arguments));
        guard_.verify(sandbox_);
        store_state(lua, world);
      }
    });
    in_hook_ = false;
  }

  // A hook that failed may have left the Lua state half changed, so it must be built again.
  bool has_failed() const { return in_hook_; }

 private:
  static std::string to_state(lua_State* lua) {
    std::string state = to_json(lua, -1, "state");
    if (state.size() > kMaxStateBytes) {
      throw Error(ErrorCode::script_error,
                  fmt::format("state is larger than {} MiB", kMaxStateBytes >> 20));
    }
    return state;
  }

  void load_state(lua_State* lua, const sim::World& world) {
    const std::string& saved = world.state().memory.get().script_state;
    push_json(lua, saved.empty() ? initial_state_ : saved);
    sandbox_.replace_state();
  }

  void store_state(lua_State* lua, sim::World& world) {
    sandbox_.push_state();
    std::string state = to_state(lua);
    lua_pop(lua, 1);
    if (state != world.state().memory.get().script_state)
      world.edit_memory().script_state = std::move(state);
  }

  Sandbox sandbox_;
  ApiContext context_{sandbox_};
  GlobalsGuard guard_;
  std::vector<std::string> scripts_;
  std::string initial_state_;
  bool in_hook_ = false;
};

// Runs the scripts' hooks and timers when the simulation asks for them.
class Engine final : public sim::Hooks {
 public:
  explicit Engine(const Project& project)
      : project_(project), interpreter_(std::make_unique<Interpreter>(project)) {
    for (std::size_t type = 0; type < hooks_.size(); ++type) {
      const script_api::HookDeclaration* hook = script_api::find_hook(static_cast<EventType>(type));
      if (hook != nullptr && interpreter_->defines(hook->name)) hooks_.at(type) = hook->name;
    }
  }

  void begin() override {
    if (interpreter_->has_failed()) interpreter_ = std::make_unique<Interpreter>(project_);
    interpreter_->begin();
  }

  void start(sim::World& world) override {
    interpreter_->call(world, sim::kPlayer, script_api::kStartHook.name, "[]");
  }

  void react(sim::World& world, const Event& event) override {
    if (const auto arguments = arguments_for(world, event)) {
      interpreter_->call(world, event.actor ? world.find_actor(*event.actor) : sim::kPlayer,
                         hooks_.at(static_cast<std::size_t>(event.type)), *arguments);
    }
  }

  void run(sim::World& world, const sim::ScriptTimer& timer) override {
    const sim::ActorHandle actor = world.find_actor(timer.actor);
    interpreter_->call(world, actor ? actor : sim::kPlayer, timer.function.c_str(),
                       fmt::format("[{}]", timer.argument), timer.script);
  }

  bool reacts_to(EventType type) const override {
    return hooks_.at(static_cast<std::size_t>(type)) != nullptr;
  }

 private:
  Project project_;
  std::unique_ptr<Interpreter> interpreter_;
  // By event type: the name of its hook, or null if no script defines that hook.
  std::array<const char*, kNamesOf<EventType>.size()> hooks_{};
};

}  // namespace

std::shared_ptr<sim::Hooks> load_scripts(const Project& project) {
  return project.count(kScripts) == 0 ? nullptr : std::make_shared<Engine>(project);
}

void check_syntax(const Script& script, const Path& path) {
  try {
    Sandbox sandbox;
    sandbox.protect([&](lua_State* /*lua*/) { sandbox.compile(script); });
  } catch (const Error& error) {
    throw error_at(ErrorCode::invalid, path.pointer(), error.message);
  }
}

}  // namespace satchel::script
