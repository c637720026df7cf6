#include "analysis/puzzle/trades.h"

#include "analysis/space/atlas.h"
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
  for (const auto& [category, members] : survey_.by_category) {
    if (test.category.value_or(category) == category)
      ids.insert(ids.end(), members.begin(), members.end());
  }
  std::erase_if(ids, [&](const std::string& id) { return item(id).currency; });
  return ids;
}

bool Trades::admit(const Map<std::int64_t>& load, Move& move) {
  const Scales::Verdict verdict = scales_.weigh(load);
  if (verdict != Scales::Verdict::needs_more_places || !survey_.bags_can_grow)
    return verdict == Scales::Verdict::fits;
  move.doubt = "a pouch or a worn item makes room";
  return true;
}

std::optional<Move> Trades::purchase(ObjectHandle shop, std::string_view id) {
  Move move{.kind = Move::Kind::buy, .repeatable = true, .object = shop, .item = std::string(id)};
  if (!admit({{move.item, 1}}, move)) return std::nullopt;
  try {
    const std::int64_t price =
        price_of(world_, sim::kPlayer, *parts_of(world_, shop).shop, world_.content().item(id))
            .value();
    move.needs = {{net_.resource(Resource::balance(kGold)), price, price}};
  } catch (const Error&) {
    return std::nullopt;  // No balance can hold its price.
  }
  move.gains = {{resource(id)}};
  return move;
}

std::optional<Move> Trades::sale(std::string_view id) {
  if (worth(id) == 0) return std::nullopt;
  return Move{.kind = Move::Kind::sell,
              .needs = {{resource(id), 1, 1}},
              .gains = {{net_.resource(Resource::balance(kGold)), worth(id)}},
              .repeatable = true,
              .sensible = false,
              .item = std::string(id)};
}

std::vector<Move> Trades::scrappings(std::string_view id) {
  std::vector<Move> moves;
  const std::optional<Scrap>& scrap = item(id).scrap;
  if (!scrap || item(id).currency) return moves;
  const auto add = [&](std::int64_t energy, std::string doubt) {
    if (energy <= 0) return;
    moves.push_back({.kind = Move::Kind::scrap,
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
  return moves;
}

bool Trades::passes_when_new(const Ingredient& test, std::string_view id) const {
  const sim::Instance& fresh = item(id).fresh;
  return (!test.identified || is_identified(world_, {1, world_.content().item(id), fresh})) &&
         (!test.curse_known || fresh.curse_known) && test.min_level.value_or(0) <= 0;
}

std::optional<Move> Trades::crafting(const Recipe& recipe, const Map<std::int64_t>& inputs) {
  Move move{.kind = Move::Kind::craft, .repeatable = true, .item = recipe.id};
  if (!admit(inputs, move) || !admit(recipe.outputs, move)) return std::nullopt;
  for (const auto& [id, count] : inputs) move.needs.push_back({resource(id), count, count});
  if (recipe.energy > 0)
    move.needs.push_back({net_.resource(Resource::balance(kEnergy)), recipe.energy, recipe.energy});
  for (const auto& [id, count] : recipe.outputs) move.gains.push_back({resource(id), count});
  for (const auto& input : recipe.inputs) {
    if (!item(input.first).currency && !passes_when_new({.identified = true}, input.first))
      move.doubt = bare(input.first) + " is identified";
  }
  return move;
}

std::vector<Move> Trades::craftings(const Recipe& recipe) {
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
  std::vector<Move> moves;
  for (const Map<std::int64_t>& inputs : variants) {
    if (std::optional<Move> move = crafting(recipe, inputs)) moves.push_back(std::move(*move));
  }
  return moves;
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
