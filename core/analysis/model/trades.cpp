#include "analysis/model/trades.h"

#include "analysis/geometry/region_map.h"
#include "analysis/wording.h"
#include "sim/economy/trade.h"
#include "sim/roguelike/knowledge.h"

namespace satchel::analysis {
namespace {

constexpr std::size_t kMostVariants = 64;

}  // namespace

std::set<std::string> Trades::goods_of(const Shop& shop) {
  std::set<std::string> goods(shop.stock.begin(), shop.stock.end());
  for (const auto& priced : shop.prices) goods.insert(priced.first);
  return goods;
}

std::int64_t Trades::worth(std::string_view id) const {
  const sim::ItemDef& sold = item(id);
  if (sold.value < 0 || sold.currency == kGold) return 0;
  return std::max<std::int64_t>(worth_of(world_, {1, world_.content().item(id), sold.fresh}), 0);
}

std::vector<std::string> Trades::candidates_for(const Ingredient& test) const {
  if (test.item) {
    const bool is_right =
        test.category.value_or(item(*test.item).category) == item(*test.item).category;
    return is_right && !item(*test.item).currency ? std::vector{*test.item}
                                                  : std::vector<std::string>();
  }
  std::vector<std::string> ids;
  for (const auto& [category, members] : summary_.by_category) {
    if (test.category.value_or(category) == category)
      ids.insert(ids.end(), members.begin(), members.end());
  }
  std::erase_if(ids, [&](const std::string& id) { return item(id).currency; });
  return ids;
}

bool Trades::admit(const Map<std::int64_t>& load, Transition& transition) {
  const CapacityProbe::LoadFit fit = capacity_probe_.try_load(load);
  if (fit != CapacityProbe::LoadFit::needs_more_slots || !summary_.bags_can_grow)
    return fit == CapacityProbe::LoadFit::fits;
  transition.doubt = "a pouch or a worn item makes room";
  return true;
}

std::optional<Transition> Trades::purchase(ObjectHandle shop, std::string_view id) {
  Transition transition{
      .kind = Transition::Kind::buy, .repeatable = true, .object = shop, .item = std::string(id)};
  if (!admit({{transition.item, 1}}, transition)) return std::nullopt;
  try {
    const std::int64_t price =
        price_of(world_, sim::kPlayer, *parts_of(world_, shop).shop, world_.content().item(id))
            .value();
    transition.needs = {{net_.resource(Resource::balance(kGold)), price, price}};
  } catch (const Error&) {
    return std::nullopt;  // No balance can hold its price.
  }
  transition.gains = {{resource(id)}};
  return transition;
}

std::optional<Transition> Trades::sale(std::string_view id) {
  if (worth(id) == 0) return std::nullopt;
  return Transition{.kind = Transition::Kind::sell,
                    .needs = {{resource(id), 1, 1}},
                    .gains = {{net_.resource(Resource::balance(kGold)), worth(id)}},
                    .repeatable = true,
                    .sensible = false,
                    .item = std::string(id)};
}

std::vector<Transition> Trades::scrappings(std::string_view id) {
  std::vector<Transition> transitions;
  const std::optional<Scrap>& scrap = item(id).scrap;
  if (!scrap || item(id).currency) return transitions;
  const auto add = [&](std::int64_t energy, std::string doubt) {
    if (energy <= 0) return;
    transitions.push_back({.kind = Transition::Kind::scrap,
                           .needs = {{resource(id), 1, 1}},
                           .gains = {{net_.resource(Resource::balance(kEnergy)), energy}},
                           .repeatable = true,
                           .sensible = false,
                           .doubt = std::move(doubt),
                           .item = std::string(id)});
  };
  const bool is_known = passes_when_new({.identified = true}, id);
  add(is_known ? scrap->if_known.value_or(scrap->energy) : scrap->energy, {});
  if (!is_known && scrap->if_known > scrap->energy)
    add(*scrap->if_known, bare(id) + " is identified");
  return transitions;
}

bool Trades::passes_when_new(const Ingredient& test, std::string_view id) const {
  const sim::Instance& fresh = item(id).fresh;
  return (!test.identified || is_identified(world_, {1, world_.content().item(id), fresh})) &&
         (!test.curse_known || fresh.curse_known) && test.min_level.value_or(0) <= 0;
}

std::optional<Transition> Trades::crafting(const Recipe& recipe, const Map<std::int64_t>& inputs) {
  Transition transition{.kind = Transition::Kind::craft, .repeatable = true, .item = recipe.id};
  if (!admit(inputs, transition) || !admit(recipe.outputs, transition)) return std::nullopt;
  for (const auto& [id, count] : inputs) transition.needs.push_back({resource(id), count, count});
  if (recipe.energy > 0)
    transition.needs.push_back(
        {net_.resource(Resource::balance(kEnergy)), recipe.energy, recipe.energy});
  for (const auto& [id, count] : recipe.outputs) transition.gains.push_back({resource(id), count});
  for (const auto& input : recipe.inputs) {
    if (!item(input.first).currency && !passes_when_new({.identified = true}, input.first))
      transition.doubt = bare(input.first) + " is identified";
  }
  return transition;
}

std::vector<Transition> Trades::craftings(const Recipe& recipe) {
  std::vector<Map<std::int64_t>> variants{recipe.inputs};
  for (const Ingredient& test : recipe.ingredients) {
    std::vector<Map<std::int64_t>> longer;
    for (const std::string& id : candidates_for(test)) {
      for (const Map<std::int64_t>& inputs : variants) {
        if (longer.size() < kMostVariants && passes_when_new(test, id))
          longer.emplace_back(inputs)[id] += test.count;
      }
    }
    variants = std::move(longer);
  }
  std::vector<Transition> transitions;
  for (const Map<std::int64_t>& inputs : variants) {
    if (std::optional<Transition> transition = crafting(recipe, inputs))
      transitions.push_back(std::move(*transition));
  }
  return transitions;
}

bool Trades::has_other_ways(const Recipe& recipe) const {
  std::size_t variants = 1;
  for (const Ingredient& test : recipe.ingredients) {
    const std::vector<std::string> ids = candidates_for(test);
    const auto is_plain = [&](const std::string& id) { return passes_when_new(test, id); };
    variants *= ids.size();
    if (variants > kMostVariants || (ids.size() > 1 && test.count > 1) ||
        !std::ranges::all_of(ids, is_plain))
      return true;
  }
  return !recipe.per_level.empty();
}

}  // namespace satchel::analysis
