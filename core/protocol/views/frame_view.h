#pragma once

#include "protocol/views/state_view.h"

// Everything needed to draw one moment of a game for one actor. The web page, the test report and
// the terminal's map all draw from this.
namespace satchel::protocol {

// How an object is drawn. kind_of in frame_view.cpp chooses one for an object with several parts.
enum class ObjectKind : std::uint8_t {
  shop,
  npc,
  pickup,
  door,
  container,
  exit,
  spawn,
  prop,
  wall
};

constexpr auto names_of(ObjectKind /*tag*/) {
  return std::to_array<std::string_view>(
      {"shop", "npc", "pickup", "door", "container", "exit", "spawn", "prop", "wall"});
}

struct FrameObject {
  std::int64_t id = 0;
  ObjectKind kind = ObjectKind::pickup;
  Vec3 position;
  Size size;
  std::optional<std::string> name;
  std::optional<std::string> item;
  std::int64_t count = 0;
  bool open = false;
  std::vector<std::string> statuses;

  static void describe(Fields<FrameObject>& fields);
};

struct FrameActor {
  std::string name;
  Vec3 position;
  Size size;
  Vec3 facing;
  double magnet = 0;

  static void describe(Fields<FrameActor>& fields);
};

struct ItemLook {
  std::string name;
  std::string icon;
  std::optional<std::string> color;
  std::string category;
  std::string description;

  static void describe(Fields<ItemLook>& fields);
};

struct ShopView {
  std::int64_t id = 0;
  std::string name;
  Counts prices;

  static void describe(Fields<ShopView>& fields);
};

struct PuddleView {
  std::string fluid;
  Vec3 position;
  double radius = 0;

  static void describe(Fields<PuddleView>& fields);
};

// What stays the same for a whole game.
struct GameSetup {
  std::int64_t tick_rate = 0;
  KeyRules keys;
  Inventory inventory;
  std::vector<std::string> scenes;

  static void describe(Fields<GameSetup>& fields);
};

struct FrameView : PlayResult {
  std::string scene;
  ActorView actor;
  double max_health = 0;
  std::optional<std::string> speech;
  std::vector<EntryView> contents;
  std::optional<ShopView> shop;
  std::vector<FrameActor> bodies;
  std::vector<FrameObject> objects;
  std::int64_t omitted = 0;
  std::vector<PuddleView> fluids;
  std::vector<sim::Cloud> smoke;
  Map<ItemLook> looks;
  GameSetup setup;

  static void describe(Fields<FrameView>& fields);
};

// The square of ground whose objects are wanted.
struct Sight {
  std::optional<Vec3> centre;
  double radius = 40;
  std::int64_t limit = 2000;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("centre", &Sight::centre, "Of the square to look at; the actor if left out");
    fields.add("radius", &Sight::radius, "Half its side").positive(Vec3::kMaxCoordinate);
    fields.add("limit", &Sight::limit, "The most objects to give; the farthest are left out")
        .at_least(0);
  }
};

FrameView view_frame(const sim::World& world, sim::ActorHandle actor, const Sight& sight = {});

}  // namespace satchel::protocol
