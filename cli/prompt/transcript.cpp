#include "cli/prompt/transcript.h"

#include "base/json/json.h"

namespace satchel::cli {
namespace {

using Members = Map<FreeValue>;

constexpr std::size_t kMostEvents = 6;
constexpr auto kQuestions = std::to_array<std::string_view>(
    {"play.state", "play.actions", "play.ledger", "play.catalog", "play.preview"});
// Events that are not worth expecting, because another event says the same or every walk causes
// them.
constexpr auto kMinorEvents = std::to_array<std::string_view>(
    {"collisionStart", "collisionEnd", "interact", "inventoryChanged", "goldChanged",
     "consumableInventoryChanged", "pickupDeactivated", "itemSeen"});

// A scenario may not expect an empty map, since that would check nothing.
Members members_of(Value map, std::initializer_list<std::string_view> left_out) {
  Members members;
  for (const Value member : map) {
    if (std::ranges::count(left_out, member.key()) == 0 && (!member.is_map() || member.size() > 0))
      members[std::string(member.key())] = {to_json(member)};
  }
  return members;
}

// Turns an event into an expectation, keeping the order of its keys so that the type comes first.
FreeValue pattern_for(Value event) {
  FreeValue pattern{""};
  JsonWriter json(pattern.json);
  json.open_map();
  for (const Value member : event) {
    if (member.key() != "tick" && member.key() != "actor" && member.key() != "position")
      json.key(member.key()).value(member);
  }
  json.close_map();
  return pattern;
}

void add_unless_empty(Members& members, const std::string& key, const Members& inner) {
  if (!inner.empty()) members[key] = {encode(inner)};
}

}  // namespace

bool is_a_rule_of_the_game(ErrorCode code) {
  switch (code) {
    case ErrorCode::bag_full:
    case ErrorCode::over_limit:
    case ErrorCode::not_owned:
    case ErrorCode::no_effect:
    case ErrorCode::cannot_afford:
    case ErrorCode::locked:
    case ErrorCode::blocked:
    case ErrorCode::cooldown:
    case ErrorCode::cursed:
      return true;
    default:
      return false;
  }
}

void Transcript::note(const Order& order, const protocol::Reply& reply) {
  if (std::ranges::count(kQuestions, order.command->name) != 0) return;
  scenario::StepText step{std::string(order.command->name), encode(order.params)};
  if (reply.error) {
    step.error = reply.error->code;
    if (is_a_rule_of_the_game(reply.error->code)) steps_.push_back(std::move(step));
    return;
  }
  if (step.command == "play.start") *this = {};
  const Document envelope = parse_json(reply.json);
  const Value result = envelope.root()["result"];
  if (const Members own = members_of(result, {"tick", "events", "stale"}); !own.empty())
    step.result = encode(own);
  step.events = events_to_expect(result["events"]);
  steps_.push_back(std::move(step));
}

std::string Transcript::events_to_expect(Value events) {
  std::vector<FreeValue> expected;
  for (const Value event : events) {
    if (event["item"].is_text()) items_.emplace(event["item"].text());
    if (expected.size() < kMostEvents &&
        std::ranges::count(kMinorEvents, event["type"].text()) == 0)
      expected.push_back(pattern_for(event));
  }
  return expected.empty() ? "" : encode(expected);
}

std::vector<scenario::StepText> Transcript::steps_to(Value state) const {
  const Value player = state["player"];
  // An item that appeared in play and is no longer carried is expected to be 0.
  Members carried = members_of(player["items"], {});
  Members ground;
  for (const std::string& item : items_) {
    const Value lying = state["ground"][item];
    carried.emplace(item, FreeValue{"0"});
    ground[item] = {lying.exists() ? to_json(lying) : "0"};
  }

  Members actor{{"position", {to_json(player["position"])}},
                {"health", {to_json(player["health"])}}};
  add_unless_empty(actor, "items", carried);
  for (const char* part : {"balances", "equipped"})
    add_unless_empty(actor, part, members_of(player[part], {}));
  Members expected{{"tick", {to_json(state["tick"])}},
                   {"scene", {to_json(state["scene"])}},
                   {"player", {encode(actor)}}};
  add_unless_empty(expected, "ground", ground);

  std::vector<scenario::StepText> steps = steps_;
  steps.push_back({"expect", encode(expected)});
  return steps;
}

}  // namespace satchel::cli
