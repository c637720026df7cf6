#pragma once

#include "analysis/model/game_model.h"

namespace satchel::analysis {

// Builds the Petri net for a world. build_level.cpp adds where the player can go, and
// build_goods.cpp adds what they can get.
class ModelBuilder {
 public:
  ModelBuilder(const World& world, const ProjectIndex& project_index, GameModel& model);

  // Call these in this order. The earlier ones find out which items have a use, and the later ones
  // leave out the items that have none.
  void add_regions();
  void add_gates();
  void add_exits(sim::SceneHandle home);
  void add_recipes();
  void add_shops();
  void add_pickups();
  void add_containers();
  void add_loot();
  void add_doubts();
  void add_sales();
  void add_start();

 private:
  // Returns a fact that is true once the player can stand at any of these points.
  Fact at_any(std::span<const Standpoint> standpoints);
  Fact near(ObjectHandle object) { return at_any(region_map_.in_reach_of(world_, object)); }
  // The facts that it takes to use an object: being near it, and its door being open if it has one.
  std::vector<Fact> access_to(ObjectHandle object);
  Fact all_of(std::vector<Fact> facts);
  Fact cleared(ObjectHandle gate);
  Fact defeated(ObjectHandle object);
  ResourceHandle zone_of(sim::SceneHandle scene);
  // Adds a transition that can fire only while the player is in the zone of its object.
  void add_in_zone(Transition transition);
  void add_with_doubt(Transition transition, std::string doubt);

  void add_door(ObjectHandle door);
  void add_exit(ObjectHandle exit);
  void add_other_ways(const Recipe& recipe);
  void add_pickup(ObjectHandle pickup);
  // Returns a fact that is true once the pickup can be collected, by hand or with a magnet.
  Fact collectable_fact(ObjectHandle pickup);
  void add_pulls(ObjectHandle pickup, const sim::ItemDef& magnet,
                 std::span<const Standpoint> in_reach, Fact collectable);
  // Returns whether `least` units fit in an empty bag. If not, it records the object as a target
  // that is ruled out.
  bool can_take(const sim::ItemDef& item, std::int64_t least, Transition& take);

  // Records that something needs the resource, and returns its place.
  ResourceHandle note_use(const Resource& resource);
  bool is_useful(const sim::ItemDef& item) const;
  // Adds the transition with a gain of the item, unless the item cannot be carried or has no use.
  void supply(Transition transition, const sim::ItemDef& item, std::int64_t count);

  const World& world_;
  const RegionMap& region_map_;
  const ContentSummary& summary_;
  CapacityProbe& capacity_probe_;
  GameModel& model_;
  PetriNet& net_;
  Trades trades_;

  // The zone of each scene. It is empty if no exit is one-way.
  std::vector<std::size_t> zones_;
  std::map<std::vector<RegionHandle>, Fact> at_any_;
  std::map<ObjectHandle, Fact> cleared_;
  std::map<ObjectHandle, Fact> defeated_;
  std::set<Resource> useful_;
  std::set<std::string> on_sale_;
  std::set<std::string> obtainable_;
  // True once the player can reach a shop. It is empty if trading is of no use.
  Fact at_a_shop_;
};

}  // namespace satchel::analysis
