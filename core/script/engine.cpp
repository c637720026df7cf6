#include "script/engine.h"

#include <fmt/format.h>

#include <lua.hpp>

#include "base/text/text.h"
#include "script/api.h"
#include "script/frozen.h"
#include "script/lua_data.h"
#include "script/sandbox.h"
#include "sim/bags/equipment.h"

namespace satchel::script {
namespace {

using sim::Event;
using sim::EventType;

constexpr std::size_t kMaxStateBytes = 4 << 20;

const char* hook_for(EventType type) {
  switch (type) {
    case EventType::inventoryChanged:
    case EventType::consumableInventoryChanged:
    case EventType::charmAdded:
    case EventType::charmRemoved:
    case EventType::goldChanged:
    case EventType::balanceChanged:
      return "on_item";
    case EventType::itemUsed:
      return "on_use_item";
    case EventType::itemEquipped:
    case EventType::itemUnequipped:
      return "on_equip";
    case EventType::interact:
      return "on_interact";
    case EventType::defeated:
      return "on_defeat";
    case EventType::pickupDeactivated:
      return "on_deactivate";
    case EventType::pickupRespawned:
      return "on_respawn";
    default:
      return nullptr;
  }
}

// The hook's arguments as a JSON list, or nothing if this event is not for the hook after all.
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
    // A swap is one call, for the item that went on.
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

// One Lua state with the scripts loaded. All that it may remember is in `state`, which is read
// from the world before each hook and written back after it. So a hook always sees what it would
// see after a load, however time was divided into commands.
class Machine {
 public:
  explicit Machine(const Project& project) {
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
      frozen_.remember(sandbox_, scripts_);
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
        frozen_.verify(sandbox_);
        store_state(lua, world);
      }
    });
    in_hook_ = false;
  }

  // A hook that failed may have left anything behind.
  bool is_spoilt() const { return in_hook_; }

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
  Frozen frozen_;
  std::vector<std::string> scripts_;
  std::string initial_state_;
  bool in_hook_ = false;
};

class Engine final : public sim::Hooks {
 public:
  explicit Engine(const Project& project)
      : project_(project), machine_(std::make_unique<Machine>(project)) {
    for (std::size_t type = 0; type < hooks_.size(); ++type) {
      const char* hook = hook_for(static_cast<EventType>(type));
      if (hook != nullptr && machine_->defines(hook)) hooks_.at(type) = hook;
    }
  }

  void begin() override {
    if (machine_->is_spoilt()) machine_ = std::make_unique<Machine>(project_);
    machine_->begin();
  }

  void start(sim::World& world) override { machine_->call(world, sim::kPlayer, "start", "[]"); }

  void react(sim::World& world, const Event& event) override {
    if (const auto arguments = arguments_for(world, event)) {
      machine_->call(world, event.actor ? world.find_actor(*event.actor) : sim::kPlayer,
                     hooks_.at(static_cast<std::size_t>(event.type)), *arguments);
    }
  }

  void run(sim::World& world, const sim::ScriptTimer& timer) override {
    const sim::ActorHandle actor = world.find_actor(timer.actor);
    machine_->call(world, actor ? actor : sim::kPlayer, timer.function.c_str(),
                   fmt::format("[{}]", timer.argument), timer.script);
  }

  bool reacts_to(EventType type) const override {
    return hooks_.at(static_cast<std::size_t>(type)) != nullptr;
  }

 private:
  Project project_;
  std::unique_ptr<Machine> machine_;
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
