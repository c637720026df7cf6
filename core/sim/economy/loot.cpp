#include "sim/economy/loot.h"

#include <fmt/format.h>

#include <numeric>

#include "base/text/text.h"
#include "sim/bags/moves.h"
#include "sim/space/ground.h"
#include "sim/space/movement.h"
#include "sim/space/pickups.h"

namespace satchel::sim {
namespace {

// Less than half a unit, so that a drop on the middle of a cell stays in it.
constexpr double kScatter = 0.45;
constexpr int kMaxTablesInADraw = 32;

// Where reach goes by cell, loot stays where it falls, or it could cross into the next cell.
Vec3 scatter(World& world, Vec3 centre) {
  if (world.rules().pickup.reach == Reach::cell) return centre;
  RandomStream random = world.random("scatter");
  const Vec3 offset{2 * random.fraction() - 1, 2 * random.fraction() - 1};
  const Vec3 wanted = centre + offset * kScatter;
  const auto contact = sweep(world, centre, wanted, kPileClearance);
  return contact ? contact->position : wanted;
}

std::int64_t sum_of(std::span<const std::int64_t> weights) {
  return std::accumulate(weights.begin(), weights.end(), std::int64_t{0});
}

std::size_t draw_band(RandomStream random, std::span<const std::int64_t> weights) {
  return band_of(weights, random.between(0, sum_of(weights) - 1));
}

// The weights to draw from, which for a deck are the cards that are left. A deck starts afresh if
// its table has been edited to another size since the game was saved.
std::vector<std::int64_t> cards_left(const World& world, const LootTable& table) {
  std::vector<std::int64_t> full = table.weights();
  const auto& decks = world.state().progress.get().decks;
  const auto left = table.deck ? decks.find(table.id) : decks.end();
  if (left == decks.end() || left->second.size() != full.size()) return full;
  return sum_of(left->second) > 0 || table.deck->then ? left->second : full;
}

class Drop {
 public:
  Drop(World& world, Vec3 position) : world_(world), position_(position) {}

  void draw(const LootTable& table, int depth = 0) {
    if (depth == kMaxTablesInADraw) {
      throw Error(ErrorCode::too_large,
                  fmt::format("one draw passed through {} loot tables; {} may lead back to itself",
                              depth, quote(table.id)));
    }
    std::vector<std::int64_t> weights = cards_left(world_, table);
    if (sum_of(weights) == 0) {
      if (table.deck && table.deck->then) draw(named(*table.deck->then), depth + 1);
      return;
    }
    const std::size_t band = draw_band(stream_of(table), weights);
    if (table.deck) {
      --weights[band];
      world_.edit_progress().decks[table.id] = std::move(weights);
    }
    if (band == 0) return;
    const LootEntry& entry = table.entries[band - 1];
    if (entry.table) {
      draw(named(*entry.table), depth + 1);
    } else {
      place(entry, stream_of(table));
    }
  }

  Map<std::int64_t> dropped;

 private:
  LootTable named(const std::string& id) const {
    return world_.content().project().get<LootTable>(id, {});
  }
  RandomStream stream_of(const LootTable& table) { return world_.random("loot:" + table.id); }

  void place(const LootEntry& entry, RandomStream random) {
    const std::int64_t most = entry.max.value_or(entry.min);
    const std::int64_t count = most > entry.min ? random.between(entry.min, most) : most;
    UnitState state;
    if (!entry.levels.empty())
      state.level = static_cast<std::int64_t>(draw_band(random, entry.levels));
    state.cursed = entry.cursed > 0 && random.fraction() < entry.cursed;

    const ItemHandle item = world_.content().item(*entry.item);
    const Instance instance = world_.content().instance_of(world_[item], state);
    const std::size_t objects = world_.state().objects.size();
    move_items(world_, {.item = item,
                        .count = count,
                        .cause = Cause::loot,
                        .to = {.ground = scatter(world_, position_)},
                        .instance = &instance});
    for (const ObjectHandle pickup : placed_since(world_, objects)) {
      world_.emit({.type = EventType::lootDropped,
                   .object = world_[pickup].id,
                   .item = world_[item].id,
                   .count = std::min(count, world_[pickup].pile.count),
                   .position = world_[pickup].position});
    }
    dropped[*entry.item] += count;
  }

  World& world_;
  Vec3 position_;
};

}  // namespace

Map<std::int64_t> drop_loot(World& world, const LootTable& table, Vec3 position) {
  Drop drop(world, position);
  for (std::int64_t roll = 0; roll < table.rolls; ++roll) drop.draw(table);
  update_all_overlaps(world);
  return drop.dropped;
}

}  // namespace satchel::sim
