#include "conformance/edges.h"

#include "base/text/number.h"
#include "sim/bags/carrying.h"

namespace satchel::conformance {
namespace {

bool left_part_of_a_pile(Value events, const sim::World& world) {
  for (const Value event : events) {
    if (event["type"].text() != name_of(sim::EventType::itemPickup)) continue;
    if (world[world.find_object(*parse_integer(event["object"].text()))].pile.count > 0)
      return true;
  }
  return false;
}

}  // namespace

Headroom Headroom::of(const sim::World& world) {
  const sim::Actor& player = world[sim::kPlayer];
  const sim::Bag& bag = world[player.bag];
  Headroom left{.gold = player.balance(world.content().gold)};
  if (const std::optional<Limit>& limit = world.content().inventory().limit)
    left.load = limit->max - std::min(load_of(world, player.bag), limit->max);
  if (bag.capacity > 0) {
    const std::int64_t used =
        world.rules().stacks == Stacks::many ? std::ssize(bag) : bag.different_items();
    const std::int64_t exempt =
        std::ssize(bag.children) + (world.rules().worn_take_room ? 0 : bag.worn_entries());
    left.slots = std::max<std::int64_t>(bag.capacity - used + exempt, 0);
  }
  return left;
}

void play_and_count(ReferenceGame& reference_game, const TrialStep& step, Edges& edges) {
  const Headroom before = Headroom::of(reference_game.world());
  const std::optional<protocol::Reply> reply = reference_game.play(step);
  if (!reply) return;
  if (reply->error) {
    const ErrorCode code = reply->error->code;
    if (code != ErrorCode::bag_full && code != ErrorCode::over_limit) return;
    if (step.command == "play.transfer") {
      ++edges.failed_transfer;
    } else {
      ++edges.full_bag;
    }
    return;
  }
  const sim::World& world = reference_game.world();
  const Headroom after = Headroom::of(world);
  if (after.load == Decimal() && before.load != after.load) ++edges.exact_limit;
  if (after.slots == 0 && before.slots != after.slots) ++edges.last_slot;
  if (step.command == "play.buy" && after.gold == 0) ++edges.exact_price;

  const Document document = parse_json(reply->json);
  const Value result = document.root()["result"];
  if (const std::optional<std::int64_t> added = parse_integer(result["added"].text())) {
    if (*added >= step.params.count) return;
    if (*added == 0) {
      ++edges.full_bag;
    } else {
      ++edges.partial_fit;
    }
  } else if (left_part_of_a_pile(result["events"], world)) {
    ++edges.partial_fit;
  }
}

void Edges::describe(Fields<Edges>& fields) {
  fields.add("full_bag", &Edges::full_bag, "Nothing more would go in");
  fields.add("exact_limit", &Edges::exact_limit, "The summed property came to exactly its limit");
  fields.add("last_slot", &Edges::last_slot, "The last of the capacity was taken");
  fields.add("partial_fit", &Edges::partial_fit, "Only some of a gift or a pile went in");
  fields.add("failed_transfer", &Edges::failed_transfer, "A transfer found no room");
  fields.add("exact_price", &Edges::exact_price, "A purchase took the last gold");
}

}  // namespace satchel::conformance
