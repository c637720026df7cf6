#pragma once

#include <variant>

#include "model/edit/draft.h"
#include "protocol/dispatch/request.h"

namespace satchel::store {
class History;
}

// A command is a function from a context and a params struct to a result struct. The type of its
// context says what it may touch, and so how the dispatcher runs it:
//
//   const Project&   reads a snapshot
//   Draft&           edits; all of it becomes one undo step, or none of it
//   History&         works on the history or the saves, as the one writer
//   Play&            plays in a session, which is rolled back if it refuses
//   SessionContext&            starts, replaces or ends sessions
namespace satchel::protocol {

class SessionContext;
class Play;

template <class Context>
using Handler = void (*)(Context&, const Params&, JsonWriter& result);

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view example;  // Params, as JSON.
  // These are functions so that a run of the CLI builds the field tables of only the types that it
  // uses.
  const Type& (*params)();
  const Type& (*result)();
  std::variant<Handler<const Project>, Handler<Draft>, Handler<store::History>, Handler<Play>,
               Handler<SessionContext>>
      handler;

  template <class Context>
  bool runs_on() const {
    return std::holds_alternative<Handler<Context>>(handler);
  }
  template <class Context>
  void run(Context& context, const Params& given, JsonWriter& json) const {
    std::get<Handler<Context>>(handler)(context, given, json);
  }
};

using Commands = std::vector<Command>;

// What happens around a handler, for each kind of context. session.h has the one for play.
template <class Context>
struct Around {
  template <class P>
  static void before(Context& /*context*/, const P& /*params*/) {}
  template <class R>
  static void after(Context& context, R& /*result*/) {
    if constexpr (std::is_same_v<Context, Draft>) context.settle();
  }
};

template <auto Function, class Context, class P, class R>
Command command_from(R (* /*signature*/)(Context&, const P&), Command command) {
  command.params = type_of<P>;
  command.result = type_of<R>;
  command.handler = Handler<Context>([](Context& context, const Params& given, JsonWriter& json) {
    const P params = given.as<P>();
    Around<Context>::before(context, params);
    R result = Function(context, params);
    Around<Context>::after(context, result);
    Codec<R>::write(result, {json});
  });
  return command;
}

template <auto Function>
Command command(std::string_view name, std::string_view summary, std::string_view example = "{}") {
  return command_from<Function>(Function, {name, summary, example});
}

// Every command, in the order of the reference.
const Commands& all_commands();
// Throws `unknown_command`, with a suggestion.
const Command& find_command(std::string_view name);

// Each of these gives the commands of one file in protocol/commands.
Commands item_commands();
Commands item_query_commands();
Commands settings_commands();
Commands scene_commands();
Commands library_commands();
Commands script_commands();
Commands batch_commands();
Commands history_commands();
Commands project_commands();
Commands import_commands();
Commands file_commands();
Commands check_commands();
Commands play_session_commands();
Commands play_time_commands();
Commands play_action_commands();
Commands play_equipment_commands();
Commands play_bag_commands();
Commands play_instance_commands();
Commands play_alchemy_commands();
Commands play_save_commands();
Commands play_recording_commands();
Commands play_replication_commands();
Commands play_view_commands();

}  // namespace satchel::protocol
