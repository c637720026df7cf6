#pragma once

#include "analysis/replay/walker.h"
#include "analysis/search/petri_net.h"
#include "analysis/wording.h"

namespace satchel::analysis {

// Plays a Petri net's transitions in a real game. A marking counts everything that the player could
// go and fetch, but a bag has limits. So this picks things up only when they are needed, and sets
// others down to make room. It throws an Error if the game refuses a step.
class Replayer {
 public:
  Replayer(Walker& walker, const RegionMap& region_map, const PetriNet& net);
  Replayer(const Replayer&) = delete;
  Replayer& operator=(const Replayer&) = delete;
  ~Replayer() { walker_.make_room = nullptr; }

  void follow(const Marking& start, const FiringSequence& sequence);
  void fire(const Transition& transition, std::int64_t times);

  // How much the player has, counting both the bag and what they have set down.
  std::int64_t owned(ResourceHandle resource) const;

 private:
  // A pickup or container whose content the net counts as taken, but which may still lie there.
  struct Stash {
    ObjectHandle object;
    std::string item;
  };

  const World& world() const { return walker_.world(); }
  std::int64_t held(ResourceHandle resource) const;
  std::vector<ObjectHandle> dropped_piles_of(ResourceHandle resource) const;

  void pack_for(const Marking& now, std::span<const Firing> rest);
  // Fetches things until the bag holds all of these at once.
  void gather(std::vector<Need> needs);
  void fetch(ResourceHandle resource);
  std::int64_t units_in(const Stash& stash) const;
  void take_from_container(const Stash& stash, std::int64_t count);
  void pick_up(ObjectHandle pickup);
  void wait_for(ObjectHandle pickup);
  // Sends the command, after going to `at` if that is given. If the bag is too full for it, this
  // sets something down and returns false, and the caller tries again.
  bool try_with_room(ObjectHandle at, std::string_view command, const std::string& params);
  bool set_something_down();
  void make_room();

  void clear(const Transition& transition);
  void pull(const Transition& transition);
  void buy(const Transition& transition, std::int64_t times);
  void sell_or_scrap(const Transition& transition, std::int64_t times);
  void craft(const Transition& transition);

  Walker& walker_;
  const RegionMap& region_map_;
  const PetriNet& net_;
  // Where each resource can be fetched from.
  std::map<ResourceHandle, std::vector<Stash>> stashes_;
  // What the current step needs, and so must not be set down.
  std::vector<Need> kept_;
};

// Describes a firing in words, such as "opening door 9 with key" or "buying 3 of potion at shop 4".
// Returns an empty string for a firing that is not worth telling.
std::string describe_firing(const World& world, const PetriNet& net, const Firing& firing,
                            Labeller label);

}  // namespace satchel::analysis
