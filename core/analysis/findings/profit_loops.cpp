#include <fmt/format.h>

#include <utility>

#include "analysis/findings/check_context.h"
#include "analysis/geometry/scenes.h"
#include "analysis/replay/replayer.h"
#include "analysis/search/profitable_mix.h"
#include "analysis/wording.h"

namespace satchel::analysis {
namespace {

constexpr std::size_t kMostLoops = 50;

// The game that the prices are taken from.
enum class Customer : std::uint8_t { newcomer, regular };

void give(Walker& walker, std::string_view item, std::int64_t count) {
  walker.send("play.give", fmt::format(R"({{"item":{},"count":{}}})", encode(item), count));
}

void become_a_regular(Walker& walker, const ContentSummary& summary) {
  walker.set_note("knowing every item, and carrying whatever lowers prices");
  for (const std::string& item : summary.disguised) {
    give(walker, item, 1);
    const std::string named = fmt::format(R"({{"item":{}}})", encode(item));
    if (!walker.attempt("play.identify", named)) walker.send("play.take", named);
  }
  for (const std::string& item : summary.discounts) give(walker, item, 1);
}

// Teleports to an object in any scene. It takes the exits that lead there, and gives the player any
// keys that they need.
void teleport_to(Walker& walker, ObjectHandle object) {
  const World& world = walker.world();
  std::map<sim::SceneHandle, ObjectHandle> way_on{{world[object].scene, {}}};
  for (std::size_t known = 0; known != way_on.size();) {
    known = way_on.size();
    for (const ObjectHandle exit : exits_of(world)) {
      if (way_on.contains(destination_of(world, exit))) way_on.try_emplace(world[exit].scene, exit);
    }
  }
  while (const ObjectHandle exit = way_on[world.state().scene]) {
    const std::optional<Door>& door = parts_of(world, exit).door;
    if (door && door->key && is_shut(world, exit)) give(walker, *door->key, 1);
    walker.teleport_to(exit);
    walker.take_exit(exit);
  }
  walker.teleport_to(object);
}

// One round of a loop: the stake that it takes to begin, and its firings in an order that works.
struct LoopRound {
  Marking stake;
  FiringSequence firings;
};

LoopRound round_of(const PetriNet& net, FiringSequence loop, Budget& budget) {
  std::stable_partition(loop.begin(), loop.end(), [&](const Firing& firing) {
    return net[firing.transition].kind == Transition::Kind::buy;
  });
  LoopRound round{net.empty_marking()};
  for (Marking now = net.empty_marking(); !loop.empty();) {
    budget.spend(loop.size());
    auto next = std::ranges::find_if(
        loop, [&](const Firing& firing) { return now.enables(net[firing.transition]); });
    if (next == loop.end()) {
      next = loop.begin();
      const bool is_purchase = net[next->transition].kind == Transition::Kind::buy;
      for (const Need& need : net[next->transition].needs) {
        const std::int64_t lacking =
            capped_product(need.count, is_purchase ? next->times : 1) - now[need.resource];
        for (Marking* topped_up : {&round.stake, &now})
          topped_up->tokens[need.resource.index()] += std::max<std::int64_t>(lacking, 0);
      }
    }
    const Firing firing{next->transition,
                        std::min(next->times, now.most_times(net[next->transition]))};
    now.fire(net[firing.transition], firing.times);
    round.firings.push_back(firing);
    next->times -= firing.times;
    if (next->times == 0) loop.erase(next);
  }
  return round;
}

// The trades among some shops that the player can go to and fro between, and the loops in them.
class Market {
 public:
  Market(CheckContext& context, std::span<const ObjectHandle> shops, Customer customer)
      : context_(context),
        shops_(shops),
        customer_(customer),
        walker_(arrive()),
        trades_(walker_.world(), context.summary, context.capacity_probe, net_) {
    std::set<std::string> made;
    for (const Recipe& recipe : context.summary.recipes) {
      for (Transition& transition : trades_.craftings(recipe)) add(std::move(transition));
      for (const auto& output : recipe.outputs) made.insert(output.first);
    }
    for (auto& [item, purchase] : cheapest_purchases()) {
      made.insert(item);
      add(std::move(purchase));
    }
    for (const std::string& item : made) {
      for (Transition& transition : trades_.scrappings(item)) add(std::move(transition));
      if (std::optional<Transition> sale = trades_.sale(item); sale && !shops.empty())
        add(std::move(*sale));
    }
  }

  // After each loop, this removes the transition most likely to be at fault (a recipe, or else a
  // purchase), in order to find the loops that do not use it.
  void find_loops(std::set<std::string>& known, Budget& budget) {
    while (known.size() < kMostLoops) {
      const std::optional<FiringSequence> loop = find_profitable_mix(net_, transitions_, budget);
      if (!loop) return;
      Finding finding = finding_of(*loop);
      const std::string about = encode(finding.items) + encode(finding.recipes);
      if (!known.contains(about) && confirm(*loop, finding, budget)) {
        known.insert(about);
        context_.reporter.add(std::move(finding));
      }
      const Firing suspect = std::ranges::max(*loop, {}, [&](const Firing& firing) {
        const Transition::Kind kind = net_[firing.transition].kind;
        return std::pair(kind == Transition::Kind::craft, kind == Transition::Kind::buy);
      });
      std::erase(transitions_, suspect.transition);
    }
  }

 private:
  Walker arrive() const {
    const World& placed = context_.placed;
    const std::string scene =
        shops_.empty() ? context_.project.starting_scene()
                       : std::string(placed.content().scenes[placed[shops_.front()].scene]);
    Walker walker(context_.new_game(scene), context_.region_map, Walker::Gait::teleporting);
    if (customer_ == Customer::regular) become_a_regular(walker, context_.summary);
    return walker;
  }

  void add(Transition transition) {
    if (transition.doubt.empty()) transitions_.push_back(net_.add(std::move(transition)));
  }

  // The cheapest way to buy each item. It leaves out items that can only be sold back for no more
  // than they cost.
  Map<Transition> cheapest_purchases() {
    Map<Transition> cheapest;
    for (const ObjectHandle shop : shops_) {
      for (const std::string& item : Trades::goods_of(*parts_of(walker_.world(), shop).shop)) {
        const bool has_use =
            net_.find(Resource::of(trades_.item(item))) || trades_.item(item).scrap;
        const std::optional<Transition> purchase = trades_.purchase(shop, item);
        if (!purchase || (!has_use && purchase->needs.front().count >= trades_.worth(item)))
          continue;
        Transition& best = cheapest.try_emplace(item, *purchase).first->second;
        if (purchase->needs.front().count < best.needs.front().count) best = *purchase;
      }
    }
    return cheapest;
  }

  Finding finding_of(const FiringSequence& loop) const {
    std::set<std::int64_t> shops;
    std::set<std::string> items;
    std::set<std::string> recipes;
    for (const Firing& firing : loop) {
      const Transition& transition = net_[firing.transition];
      if (transition.object) shops.insert(walker_.world()[transition.object].id);
      if (transition.kind == Transition::Kind::craft) {
        recipes.insert(transition.item);
      } else {
        items.insert(transition.item);
      }
      for (const Gain& gain : transition.gains) {
        if (net_[gain.resource].kind == Resource::Kind::item)
          items.insert(net_[gain.resource].name);
      }
    }
    return {.rule = Rule::profit_loop,
            .severity = Severity::error,
            .objects = {shops.begin(), shops.end()},
            .items = {items.begin(), items.end()},
            .recipes = {recipes.begin(), recipes.end()}};
  }

  void stake(Walker& walker, const Marking& stake) const {
    walker.set_note("enough to begin with");
    for (std::size_t index = 0; index < stake.tokens.size(); ++index) {
      const auto& [kind, name] = net_[ResourceHandle(index)];
      if (stake.tokens[index] == 0) continue;
      if (kind == Resource::Kind::item) {
        give(walker, name, stake.tokens[index]);
      } else {
        walker.send("play.balance", fmt::format(R"({{"currency":{},"add":{}}})", encode(name),
                                                stake.tokens[index]));
      }
    }
  }

  // Plays one round, and returns how much of each resource the player has afterwards.
  std::vector<std::int64_t> play(Walker& walker, const FiringSequence& firings) const {
    Replayer replayer(walker, context_.region_map, net_);
    for (const Firing& firing : firings) {
      const Transition& transition = net_[firing.transition];
      walker.set_note(describe_firing(walker.world(), net_, firing, short_label_of));
      const auto is_near = [&](ObjectHandle shop) { return walker.is_near(shop); };
      if (transition.kind == Transition::Kind::buy) teleport_to(walker, transition.object);
      if (transition.kind == Transition::Kind::sell && std::ranges::none_of(shops_, is_near))
        teleport_to(walker, shops_.front());
      replayer.fire(transition, firing.times);
    }
    walker.expect_goods();
    std::vector<std::int64_t> goods;
    for (std::size_t index = 0; index < net_.resources(); ++index)
      goods.push_back(replayer.owned(ResourceHandle(index)));
    return goods;
  }

  // Plays the loop and words the finding. It plays two rounds, since the first may change prices by
  // identifying things. Returns false if the second round gains nothing.
  bool confirm(const FiringSequence& loop, Finding& finding, Budget& budget) const {
    const LoopRound round = round_of(net_, loop, budget);
    std::vector<std::string> actions;
    for (const Firing& firing : round.firings)
      actions.push_back(describe_firing(walker_.world(), net_, firing, label_of));
    try {
      Walker walker = arrive();
      stake(walker, round.stake);
      const std::vector<std::int64_t> first = play(walker, round.firings);
      const std::vector<std::int64_t> second = play(walker, round.firings);
      std::vector<std::string> gains;
      for (std::size_t index = 0; index < first.size(); ++index) {
        const Resource& resource = net_[ResourceHandle(index)];
        if (second[index] < first[index]) return false;
        if (second[index] == first[index]) continue;
        gains.push_back(fmt::format("{} {}{}", second[index] - first[index],
                                    resource.kind == Resource::Kind::item ? "of " : "",
                                    bare(resource.name)));
      }
      finding.message =
          fmt::format("{} makes {} from nothing, each time round", listed(actions), listed(gains));
      finding.witness = walker.witness();
      return !gains.empty();
    } catch (const Error& error) {
      finding.rule = Rule::undecided;
      finding.severity = Severity::warning;
      finding.message =
          fmt::format("{} may make something from nothing; but when that is played, {}",
                      listed(actions), error.message);
      return true;
    }
  }

  CheckContext& context_;
  std::span<const ObjectHandle> shops_;
  Customer customer_;
  Walker walker_;  // Whose prices these are.
  PetriNet net_;
  Trades trades_;
  std::vector<TransitionHandle> transitions_;
};

// Groups shops into markets. Two shops are in one market if exits lead from each to the other.
std::vector<std::vector<ObjectHandle>> by_market(const World& world,
                                                 std::span<const ObjectHandle> shops) {
  std::map<sim::SceneHandle, std::vector<bool>> linked;
  std::vector<std::vector<ObjectHandle>> markets;
  for (const ObjectHandle shop : shops) {
    const sim::SceneHandle scene = world[shop].scene;
    if (!linked.contains(scene)) linked[scene] = scenes_linked_from(world, scene);
    const auto market = std::ranges::find_if(markets, [&](const std::vector<ObjectHandle>& others) {
      const sim::SceneHandle other = world[others.front()].scene;
      return linked[scene][other.index()] && linked[other][scene.index()];
    });
    if (market == markets.end()) {
      markets.push_back({shop});
    } else {
      market->push_back(shop);
    }
  }
  if (markets.empty()) markets.emplace_back();
  return markets;
}

}  // namespace

void find_profit_loops(CheckContext& context, std::span<const ObjectHandle> shops) {
  const ContentSummary& summary = context.summary;
  if (shops.empty() && summary.recipes.empty()) return;
  context.search("profit loops", [&](Budget& budget) {
    std::set<std::string> known;
    for (const std::vector<ObjectHandle>& market : by_market(context.placed, shops)) {
      Market(context, market, Customer::newcomer).find_loops(known, budget);
      if (!summary.disguised.empty() || !summary.discounts.empty())
        Market(context, market, Customer::regular).find_loops(known, budget);
    }
  });
}

}  // namespace satchel::analysis
