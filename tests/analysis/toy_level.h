#pragma once

#include <fmt/format.h>

#include <array>

#include "base/json/json.h"
#include "model/project/project_file.h"
#include "tests/support.h"

namespace satchel::testing {

// A small random level, said simply enough for a brute-force search: square rooms in a grid, with a
// few things in each.
struct ToyLevel {
  // Items are numbered. Gold goes to the balance, and the magnet is a potion.
  static constexpr int kKinds = 6;
  static constexpr int kMagnet = 4;
  static constexpr int kGold = 5;
  static constexpr int kColumns = 3;
  static constexpr int kRoomsInAScene = 6;
  static constexpr double kPitch = 10;

  using Goods = std::array<int, kKinds>;

  struct Kind {
    int weight = 0;
    int stack = 99;
    int value = 0;
  };
  struct Way {
    enum class Is : std::uint8_t { wall, crack, gap, door };

    int from = 0;
    int to = 0;
    Is is = Is::wall;
    int key = -1;
    bool consume = false;
  };
  struct Thing {
    enum class Is : std::uint8_t { pickup, walled_pickup, container, shop, exit, stairs };

    Is is{};
    int room = 0;
    Goods goods{};  // For a shop, its prices.
  };
  struct Craft {
    Goods inputs{};
    Goods outputs{};
  };

  std::array<Kind, kKinds> kinds;
  std::vector<Way> ways;
  std::vector<Thing> things;  // Each one's object id is its index.
  std::vector<Craft> recipes;
  Goods start{};
  int scenes = 1;
  int limit = 0;
  int capacity = 0;
  bool many_stacks = false;
  bool whole_piles = false;
  std::string reach;
  std::string trigger;

  explicit ToyLevel(std::int64_t seed) : dice_(seed) {
    scenes = dice_.one_in(5) ? 2 : 1;
    add_rules();
    for (int scene = 0; scene < scenes; ++scene) add_ways(scene * kRoomsInAScene);
    add_things();
    // Each makes a later kind from an earlier one of no less value, so there is no profit loop.
    for (int left = roll(-2, 2); left > 0; --left) {
      const int input = roll(0, 2);
      Craft& recipe = recipes.emplace_back();
      recipe.inputs.at(input) = roll(1, 2);
      recipe.outputs.at(roll(input + 1, 3)) = 1;
      if (dice_.one_in(3)) ++recipe.inputs.at(dice_.one_in(2) ? kGold : roll(0, input));
    }
  }

  static std::string id_of(int kind) {
    return std::array{"a", "b", "c", "d", "magnet", "gold"}.at(kind);
  }

  Project project() const { return read_project(parse_json(json()).root()); }

  std::string json() const {
    std::vector<std::string> items;
    for (int kind = 0; kind < kKinds; ++kind) {
      const auto [weight, stack, value] = kinds.at(kind);
      items.push_back(fmt::format(
          R"({{"id":"{}","stack":{},"value":{},"properties":{{"weight":{}}}{}}})", id_of(kind),
          stack, value, weight,
          kind == kGold     ? R"(,"currency":"gold")"
          : kind == kMagnet ? R"(,"consumed":true,"buff":{"seconds":1,"magnet":{"radius":1.5}})"
                            : ""));
    }
    std::vector<std::string> crafts;
    for (const Craft& recipe : recipes)
      crafts.push_back(fmt::format(R"({{"id":"r{}","inputs":{},"outputs":{}}})", crafts.size(),
                                   json_of(recipe.inputs), json_of(recipe.outputs)));
    return fmt::format(
        R"({{"satchel":1,"inventory":{{"capacity":{},"limit":{},"start":{}}},)"
        R"("rules":{{"tick_rate":10,"stacks":"{}","pickup":{{"overflow":"{}","reach":"{}","trigger":"{}"}}}},)"
        "\n\"items\":[{}],\n\"recipes\":[{}],\n\"objects\":[{}]}}",
        capacity, limit > 0 ? fmt::format(R"({{"property":"weight","max":{}}})", limit) : "null",
        json_of(start), many_stacks ? "many" : "one", whole_piles ? "refuse" : "partial", reach,
        trigger, fmt::join(items, ",\n"), fmt::join(crafts, ",\n"), fmt::join(objects(), ",\n"));
  }

 private:
  int roll(int low, int high) { return static_cast<int>(dice_.between(low, high)); }

  void add_rules() {
    // What is left behind at one-way stairs for lack of room is beyond the check, which says so.
    const bool is_tight = scenes == 1 && !dice_.one_in(3);
    int value = roll(0, 3);
    for (int kind = 0; kind < kMagnet; ++kind) {
      kinds.at(kind) = {roll(0, 3), is_tight ? roll(1, 3) : 99, value};
      value = roll(0, value);
    }
    limit = is_tight && dice_.one_in(2) ? roll(2, 5) : 0;
    capacity = is_tight && dice_.one_in(2) ? roll(1, 2) : 0;
    many_stacks = dice_.one_in(3);
    whole_piles = dice_.one_in(4);
    reach = dice_.pick({"box", "box", "cylinder", "cell"});
    trigger = scenes == 1 && dice_.one_in(5) ? "touch" : "interact";
    start.at(kGold) = std::max(roll(-4, 6), 0);
    if (const int kind = roll(0, 3);
        dice_.one_in(4) && (limit == 0 || kinds.at(kind).weight <= limit))
      start.at(kind) = 1;
  }

  void add_ways(int first) {
    using Is = Way::Is;
    const int keys = roll(0, 3);
    for (const auto& [from, to] :
         {std::pair(0, 1), {1, 2}, {3, 4}, {4, 5}, {0, 3}, {1, 4}, {2, 5}}) {
      const Is is = std::array{Is::wall, Is::crack, Is::gap,  Is::gap,  Is::door,
                               Is::door, Is::door,  Is::door, Is::door, Is::door}
                        .at(roll(0, 9));
      ways.push_back({first + from, first + to, is, dice_.one_in(8) ? -1 : roll(3 - keys, 3),
                      !dice_.one_in(4)});
    }
  }

  void add_thing(Thing::Is is, int room, Goods goods = {}) {
    constexpr int kMostInARoom = 4;
    const bool is_needed = is == Thing::Is::exit || is == Thing::Is::stairs;
    if (is_needed || std::ranges::count(things, room, &Thing::room) < kMostInARoom)
      things.push_back({is, room, goods});
  }

  // Mostly near the start, or few levels could be played at all.
  int any_room() { return dice_.one_in(2) ? 0 : roll(0, scenes * kRoomsInAScene - 1); }

  Goods some(int kind, int count) const {
    Goods goods{};
    goods.at(kind) = count;
    return goods;
  }

  void add_things() {
    using Is = Thing::Is;
    add_thing(Is::exit, (scenes - 1) * kRoomsInAScene + roll(1, 5));
    if (scenes == 2) add_thing(Is::stairs, roll(0, 4));
    if (dice_.one_in(3)) {
      Goods prices{};
      for (int left = roll(1, 3); left > 0; --left) {
        const int kind = roll(0, 3);
        prices.at(kind) = std::max(kinds.at(kind).value, 2) + roll(0, 3);
      }
      add_thing(Is::shop, any_room(), prices);
      add_thing(Is::pickup, any_room(), some(kGold, roll(1, 5)));
    }
    if (dice_.one_in(6)) {
      add_thing(Is::walled_pickup, any_room(), some(kGold, roll(1, 3)));
      if (!dice_.one_in(4)) add_thing(Is::pickup, any_room(), some(kMagnet, 1));
    }
    for (int left = roll(1, 4); left > 0; --left) {
      const int kind = std::max(roll(0, 3), roll(0, 3));
      add_thing(dice_.one_in(4) ? Is::container : Is::pickup, any_room(),
                some(kind, dice_.one_in(3) ? 2 : 1));
    }
  }

  static std::string json_of(const Goods& goods) {
    Map<std::int64_t> counts;
    for (int kind = 0; kind < kKinds; ++kind) {
      if (goods.at(kind) > 0) counts[id_of(kind)] = goods.at(kind);
    }
    return encode(counts);
  }

  static std::string parts_of(const Thing& thing) {
    const auto kind = std::ranges::max_element(thing.goods);
    switch (thing.is) {
      case Thing::Is::container:
        return fmt::format(R"("container":{{"items":{}}})", json_of(thing.goods));
      case Thing::Is::shop:
        return fmt::format(R"("shop":{{"prices":{}}})", json_of(thing.goods));
      case Thing::Is::exit:
        return R"("exit":{})";
      case Thing::Is::stairs:
        return R"("exit":{"to":"below"})";
      default:
        return fmt::format(R"("pickup":{{"item":"{}","count":{}}})",
                           id_of(static_cast<int>(kind - thing.goods.begin())), *kind);
    }
  }

  // Positions are from the centre of a room.
  class Placer {
   public:
    void add(int room, Vec3 at, Size size, std::string_view parts) {
      const int place = room % kRoomsInAScene;
      const int row = place / kColumns;
      const Vec3 centre{place % kColumns * kPitch + 0.5, row * kPitch + 0.5};
      objects.push_back(fmt::format(R"({{"id":{},"scene":"{}","position":{},"size":{},{}}})",
                                    objects.size(), room < kRoomsInAScene ? "main" : "below",
                                    encode(centre + at), encode(size), parts));
    }
    // Along the right side of the room or the top, `along` from its middle.
    void add_on_side(const Way& way, double along, double length, std::string_view parts) {
      way.to == way.from + 1 ? add(way.from, {kPitch / 2, along}, {1, length}, parts)
                             : add(way.from, {along, kPitch / 2}, {length, 1}, parts);
    }

    std::vector<std::string> objects;
  };

  std::vector<std::string> objects() const {
    constexpr std::string_view kSolid = R"("solid":true)";
    constexpr auto kSpots =
        std::to_array<Vec3>({{-3, -3}, {3, 3}, {3, -3}, {-3, 3}, {3, 1}, {-1, 3}});
    Placer placer;
    std::map<int, int> taken;
    std::vector<std::pair<int, Vec3>> blocks;
    for (const Thing& thing : things) {
      const Vec3 spot = kSpots.at(taken[thing.room]++);
      placer.add(thing.room, spot, {}, parts_of(thing));
      if (thing.is == Thing::Is::walled_pickup) blocks.emplace_back(thing.room, spot);
    }
    for (const auto& [room, spot] : blocks) placer.add(room, spot, {}, kSolid);
    for (const Way& way : ways) {
      const double gap = way.is == Way::Is::wall ? 0 : way.is == Way::Is::crack ? 0.99 : 1;
      const double length = (kPitch - gap) / 2;
      for (const double side : {-0.5, 0.5})
        placer.add_on_side(way, side * (gap + length), length, kSolid);
      if (way.is != Way::Is::door) continue;
      placer.add_on_side(way, 0, gap,
                         fmt::format(R"("door":{{"key":{},"consume":{}}})",
                                     way.key < 0 ? "null" : encode(id_of(way.key)), way.consume));
    }
    for (int first = 0; first < scenes * kRoomsInAScene; first += kRoomsInAScene) {
      placer.add(first, {}, {}, R"("spawn":true)");
      for (const double y : {-0.5, 1.5})
        placer.add(first, {kPitch, y * kPitch}, {3 * kPitch, 1}, kSolid);
      for (const double x : {-0.5, 2.5})
        placer.add(first, {x * kPitch, kPitch / 2}, {1, 2 * kPitch}, kSolid);
    }
    return placer.objects;
  }

  Dice dice_;
};

}  // namespace satchel::testing
