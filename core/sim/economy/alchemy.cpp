#include "sim/economy/alchemy.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "sim/bags/moves.h"
#include "sim/bags/payment.h"
#include "sim/bags/use.h"
#include "sim/roguelike/knowledge.h"

namespace satchel::sim {
namespace {

bool passes(const World& world, const Ingredient& test, const Entry& entry) {
  const ItemDef& item = world[entry.item];
  return test.item.value_or(item.id) == item.id &&
         test.category.value_or(item.category) == item.category && !entry.worn &&
         !entry.instance.cursed && (!test.identified || is_identified(world, entry)) &&
         (!test.curse_known || entry.instance.curse_known) &&
         entry.instance.level >= test.min_level.value_or(INT64_MIN);
}

std::string describe(const Ingredient& test) {
  std::string what = "anything";
  if (test.item) {
    what = quote(*test.item);
  } else if (test.category) {
    what = "category " + quote(*test.category);
  }
  if (test.min_level) what += fmt::format(", level {:+} or more", *test.min_level);
  if (test.identified) {
    what += ", identified";
  } else if (test.curse_known) {
    what += ", known not to be cursed";
  }
  return fmt::format("{} of {}", test.count, what);
}

// Assigns carried units to a recipe's ingredients, oldest first. This is bipartite matching by
// augmenting paths: if the units that an ingredient needs are taken, an earlier ingredient is given
// others. So "any seed" never uses up the one seed that a later ingredient names.
class IngredientMatcher {
 public:
  IngredientMatcher(const World& world, std::vector<Ingredient> tests, std::vector<Entry> stock)
      : world_(world), tests_(std::move(tests)), stock_(std::move(stock)), taken_(tests_.size()) {}

  // Assigns the units, and returns the first ingredient that cannot be met, if any.
  const Ingredient* fill() {
    for (std::size_t test = 0; test < tests_.size(); ++test) {
      for (std::int64_t needed = tests_[test].count; needed > 0;) {
        std::vector<bool> visited(tests_.size());
        const std::int64_t found = find(test, needed, visited);
        if (found == 0) return &tests_[test];
        needed -= found;
      }
    }
    return nullptr;
  }

  // The units that were assigned, in the order of the ingredients.
  std::vector<Entry> parts() const {
    std::vector<Entry> parts;
    for (const auto& by_entry : taken_) {
      for (const auto& [index, count] : by_entry) {
        if (count == 0) continue;
        parts.push_back(stock_[index]);
        parts.back().count = count;
      }
    }
    return parts;
  }

 private:
  std::int64_t find(std::size_t test, std::int64_t needed, std::vector<bool>& visited) {
    visited[test] = true;
    for (const bool by_moving_another : {false, true}) {
      for (std::size_t index = 0; index < stock_.size(); ++index) {
        if (!passes(world_, tests_[test], stock_[index])) continue;
        const std::int64_t found = by_moving_another ? take_over(index, needed, visited)
                                                     : std::min(needed, stock_[index].count);
        if (found == 0) continue;
        if (!by_moving_another) stock_[index].count -= found;
        taken_[test][index] += found;
        return found;
      }
    }
    return 0;
  }

  std::int64_t take_over(std::size_t index, std::int64_t needed, std::vector<bool>& visited) {
    for (std::size_t other = 0; other < tests_.size(); ++other) {
      const auto held = taken_[other].find(index);
      if (visited[other] || held == taken_[other].end() || held->second == 0) continue;
      const std::int64_t freed = find(other, std::min(needed, held->second), visited);
      held->second -= freed;
      if (freed > 0) return freed;
    }
    return 0;
  }

  const World& world_;
  std::vector<Ingredient> tests_;
  std::vector<Entry> stock_;  // Each count is the units that are not yet assigned.
  std::vector<std::map<std::size_t, std::int64_t>> taken_;
};

Error lacking(const World& world, ActorHandle actor, const Recipe& recipe, std::string_view what) {
  return {ErrorCode::not_owned,
          fmt::format("{} needs {}, and {} has too few that are neither worn nor cursed",
                      quote(recipe.id), what, quote(world[actor].name))};
}

Payment cost_of(const World& world, ActorHandle actor, const Recipe& recipe) {
  return {.actor = actor, .currency = world.content().energy, .cost = recipe.energy};
}

// A recipe holds on to its entries across several moves, so it fills the pouches itself.
void move_for_recipe(World& world, Move move) {
  move.fills_pouches = false;
  move_items(world, move);
}

std::int64_t scrap_energy(const World& world, const Stack& units) {
  const Scrap& yield = *world[units.item].scrap;
  return is_identified(world, units) ? yield.if_known.value_or(yield.energy) : yield.energy;
}

// Chooses the entries that the recipe would use, or throws the reason that the actor cannot make
// it. Inputs that are currency are checked, but are not in the result.
std::vector<Entry> select(const World& world, ActorHandle actor, const Recipe& recipe,
                          std::span<const std::int64_t> chosen) {
  std::vector<Ingredient> tests = recipe.ingredients;
  for (const auto& [id, count] : recipe.inputs) {
    const ItemHandle item = world.content().item(id);
    const Ingredient test{.item = id, .count = count, .identified = true};
    if (!world[item].balance) {
      tests.push_back(test);
    } else if (holding(world, world[actor].bag, item) < count) {
      throw lacking(world, actor, recipe, describe({.item = id, .count = count}));
    }
  }
  for (const std::int64_t id : chosen) owned_entry(world, actor, id);
  IngredientMatcher selection(world, std::move(tests),
                              entries_in(world, world[actor].bag, [&](const Entry& entry) {
                                return chosen.empty() || std::ranges::count(chosen, entry.id) != 0;
                              }));
  if (const Ingredient* unmet = selection.fill())
    throw lacking(world, actor, recipe, describe(*unmet));
  if (const Payment cost = cost_of(world, actor, recipe); !can_afford(world, cost))
    throw cannot_afford(world, cost);
  return selection.parts();
}

Map<std::int64_t> outputs_of(const Recipe& recipe, std::span<const Entry> parts, bool as_known) {
  Map<std::int64_t> outputs = recipe.outputs;
  if (parts.empty() || (as_known && !parts.front().instance.level_known)) return outputs;
  const std::int64_t level = parts.front().instance.level - parts.front().instance.boost;
  for (const auto& [id, count] : recipe.per_level) outputs[id] += count * level;
  std::erase_if(outputs, [](const auto& output) { return output.second <= 0; });
  return outputs;
}

}  // namespace

Preview preview(const World& world, ActorHandle actor, const Recipe& recipe,
                std::span<const std::int64_t> chosen) {
  try {
    const std::vector<Entry> parts = select(world, actor, recipe, chosen);
    Preview result{
        .possible = true, .energy = recipe.energy, .outputs = outputs_of(recipe, parts, true)};
    for (const Entry& part : parts) result.entries.push_back(part.id);
    return result;
  } catch (const Error& error) {
    return {.energy = recipe.energy, .outputs = recipe.outputs, .reason = error.message};
  }
}

Map<std::int64_t> craft(World& world, ActorHandle actor, const Recipe& recipe,
                        std::span<const std::int64_t> chosen) {
  require_alive(world, actor);
  const BagHandle bag = world[actor].bag;
  const std::vector<Entry> parts = select(world, actor, recipe, chosen);
  move_money(world, cost_of(world, actor, recipe), Cause::craft);
  for (const Entry& part : parts) move_for_recipe(world, move_of(part, part.count, Cause::craft));
  for (const auto& [id, count] : recipe.inputs) {
    if (const ItemHandle item = world.content().item(id); world[item].balance)
      move_for_recipe(world, {.item = item, .count = count, .cause = Cause::craft, .from = {bag}});
  }
  fill_pouches(world, actor);
  Map<std::int64_t> outputs = outputs_of(recipe, parts, false);
  for (const auto& [id, count] : outputs) {
    const ItemHandle item = world.content().item(id);
    learn_type(world, actor, item);
    move_for_recipe(world, {.item = item, .count = count, .cause = Cause::craft, .to = {bag}});
  }
  fill_pouches(world, actor);
  world.emit({.type = EventType::crafted,
              .actor = world[actor].name,
              .name = world.content().texts[world.content().texts.intern(recipe.id)]});
  world.spend(&TurnCosts::craft);
  return outputs;
}

std::int64_t scrap(World& world, ActorHandle actor, const Entry& entry, std::int64_t count) {
  const ItemDef& item = world[entry.item];
  if (!item.scrap)
    throw Error(ErrorCode::no_effect, fmt::format("{} cannot be scrapped", quote(item.id)));
  Move move = move_of(entry, count, Cause::scrap);
  move.payment = {
      .actor = actor, .currency = world.content().energy, .income_per_unit = scrap_energy};
  move_items(world, move);
  const std::int64_t energy = count * scrap_energy(world, entry);
  learn_type(world, actor, entry.item);
  world.emit({.type = EventType::itemScrapped,
              .actor = world[actor].name,
              .item = item.id,
              .count = count,
              .amount = energy});
  return energy;
}

void Preview::describe(Fields<Preview>& fields) {
  fields.add("possible", &Preview::possible,
             "Whether the actor has the ingredients and the energy");
  fields.add("energy", &Preview::energy, "Its cost");
  fields.add("entries", &Preview::entries, "The entries that it would use");
  fields.add("outputs", &Preview::outputs, "What it would make; an unknown level counts as 0")
      .refers_to(kItems);
  fields.add("reason", &Preview::reason, "Why it is not possible").any_length();
}

}  // namespace satchel::sim
