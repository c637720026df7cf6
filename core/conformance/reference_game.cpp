#include "conformance/reference_game.h"

#include "protocol/sessions/session.h"

namespace satchel::conformance {

ReferenceGame::ReferenceGame(const Project& project, const Abilities& abilities)
    : abilities_(abilities), client_(store::memory_storage(project)), trial_{project} {
  client_.workspace().set_for_developers();
  const protocol::Request start{{"play.start"}};
  const protocol::Reply reply = client_.send(start);
  if (reply.error) throw Error(*reply.error);
  note(start, reply);
}

ReferenceGame::ReferenceGame(const Trial& trial, const Abilities& abilities)
    : ReferenceGame(trial.project, abilities) {
  for (const TrialStep& step : trial.steps) play(step);
}

std::optional<protocol::Reply> ReferenceGame::play(const TrialStep& step) {
  const Document params = parse_json(step.params_json());
  const protocol::Request request{{std::string(step.command), protocol::Params(params.root())}};
  protocol::Reply reply = client_.send(request);
  if (reply.error && reply.error->code == ErrorCode::not_found) return std::nullopt;
  trial_.steps.push_back(step);
  note(request, reply);
  return reply;
}

void ReferenceGame::note(const protocol::Request& request, const protocol::Reply& reply) {
  if (std::optional<Turn> turn = turn_of(request, reply, client_, abilities_)) {
    trace_.push_back(std::move(*turn));
    steps_by_turn_.push_back(trial_.steps.size());
  }
}

const sim::World& ReferenceGame::world() {
  return client_.workspace().sessions().get(protocol::kDefaultSession)->world;
}

Trial ReferenceGame::up_to(std::size_t turn) const {
  Trial part = trial_;
  part.steps.resize(steps_by_turn_[turn]);
  return part;
}

void GivenLevel::describe(Fields<GivenLevel>& fields) {
  fields.add("level", &GivenLevel::level, "Of the new units");
}

void NewStack::describe(Fields<NewStack>& fields) {
  fields.add("id", &NewStack::id, "The item to edit");
  fields.add("stack", &NewStack::stack, "Its stack size from now on");
}

void StepParams::describe(Fields<StepParams>& fields) {
  const auto param = [&](std::string_view key, auto member) {
    fields.add(key, member, "As for the command");
  };
  param("item", &StepParams::item);
  param("count", &StepParams::count);
  param("state", &StepParams::state);
  param("bag", &StepParams::bag);
  param("from", &StepParams::from);
  param("to", &StepParams::to);
  param("with", &StepParams::with);
  param("shop", &StepParams::shop);
  param("add", &StepParams::add);
  param("amount", &StepParams::amount);
  param("name", &StepParams::name);
  param("value", &StepParams::value);
}

}  // namespace satchel::conformance
