#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/handle.h"
#include "sim/world/state.h"

// A game as a Petri net, with time and geometry taken out. The net has two kinds of place. A fact
// is a place that holds at most one token and never loses it, such as "door 9 is open" or "region 3
// has been reached". A resource is a place whose tokens are counted, such as keys or gold.
//
// A transition is something that the player can do, and a marking is a state of the game. A
// resource's tokens are all that the player could go and fetch, not only what is in the bag. Things
// can be set down and fetched again, so the bag's limits decide only which transitions exist.
namespace satchel::analysis {

struct Transition;
struct Resource;

using Fact = Handle<struct FactTag>;
using TransitionHandle = Handle<Transition>;
using ResourceHandle = Handle<Resource>;

// A number of tokens that can never be used up. The capped sum and product stop here.
inline constexpr std::int64_t kUnlimited = INT64_MAX;

std::int64_t capped_sum(std::int64_t left, std::int64_t right);
std::int64_t capped_product(std::int64_t left, std::int64_t right);
// How many lots of `each` it takes to have `total`: a division that rounds up.
std::int64_t lots_for(std::int64_t total, std::int64_t each);

struct Resource {
  // A zone is a group of scenes between which the player can always go back. The zone that the
  // player is in holds one token, and a one-way exit moves that token.
  enum class Kind : std::uint8_t { item, currency, zone };

  Kind kind{};
  std::string name;

  static Resource of(const Item& item) {
    return item.currency ? Resource{Kind::currency, *item.currency} : Resource{Kind::item, item.id};
  }
  static Resource balance(std::string_view currency) {
    return {Kind::currency, std::string(currency)};
  }

  auto operator<=>(const Resource&) const = default;
};

// An arc from a resource to a transition.
struct Need {
  ResourceHandle resource;
  std::int64_t count = 1;
  // How much of the count is used up. The rest only has to be held.
  std::int64_t spent = 0;
};

// An arc from a transition to a resource.
struct Gain {
  ResourceHandle resource;
  std::int64_t count = 1;
};

struct Transition {
  // What the replay must do in the real game. `none` is for walking and bookkeeping, `clear` opens
  // a gate, `pull` uses a magnet, `travel` takes a one-way exit, and `finish` takes a winning exit.
  enum class Kind : std::uint8_t {
    none,
    take,
    clear,
    defeat,
    pull,
    travel,
    finish,
    buy,
    sell,
    craft,
    scrap
  };

  Kind kind = Kind::none;
  // The facts that must be true for it to fire.
  std::vector<Fact> conditions;
  std::vector<Need> needs;
  std::vector<Gain> gains;
  // The fact that it makes true. Unless it is repeatable, it cannot fire once that is true.
  Fact makes;
  bool repeatable = false;

  // Whether a player might do this without expecting to get stuck. Only sensible transitions count
  // as ways into a dead end, but any transition counts as a way out.
  bool sensible = true;
  // Set on a purchase of junk, which is good only for selling back: the gold lost on each unit.
  std::optional<std::int64_t> loss;
  // Empty if the content promises this transition. Otherwise it is what must be true for it to
  // happen, worded to follow "unless". It is hashed into the ids of findings about saves.
  std::string doubt;
  // If this is set, the doubt is a phrase about it, such as "is broken down".
  sim::ObjectHandle doubt_subject;

  sim::ObjectHandle object;
  // The id of the item, or of the recipe if this is a crafting.
  std::string item;

  bool spends() const;
};

// A bit set with one flag for each fact, or for each transition.
template <class Key>
class Flags {
 public:
  Flags() = default;
  explicit Flags(std::size_t size) : words_((size + kBits - 1) / kBits) {}

  bool operator[](Key key) const { return (words_[key.index() / kBits] & bit_of(key)) != 0; }
  // Returns whether it was not set before.
  bool set(Key key) {
    const bool is_new = !(*this)[key];
    words_[key.index() / kBits] |= bit_of(key);
    return is_new;
  }
  void reset(Key key) { words_[key.index() / kBits] &= ~bit_of(key); }
  void operator|=(const Flags& other) {
    for (std::size_t word = 0; word < words_.size(); ++word) words_[word] |= other.words_[word];
  }
  void operator&=(const Flags& other) {
    for (std::size_t word = 0; word < words_.size(); ++word) words_[word] &= other.words_[word];
  }
  bool operator==(const Flags&) const = default;
  std::span<const std::uint64_t> words() const { return words_; }

 private:
  static constexpr std::size_t kBits = 64;

  static std::uint64_t bit_of(Key key) { return std::uint64_t{1} << (key.index() % kBits); }

  std::vector<std::uint64_t> words_;
};

// The tokens in every place: which facts are true, and how much there is of each resource.
struct Marking {
  Flags<Fact> facts;
  std::vector<std::int64_t> tokens;

  bool operator[](Fact fact) const { return facts[fact]; }
  std::int64_t operator[](ResourceHandle resource) const { return tokens[resource.index()]; }

  bool is_exhausted(const Transition& transition) const {
    return !transition.repeatable && facts[transition.makes];
  }
  bool has_inputs_for(const Transition& transition) const;
  bool enables(const Transition& transition) const {
    return !is_exhausted(transition) && has_inputs_for(transition);
  }
  // How many times in a row an enabled, repeatable transition can fire.
  std::int64_t most_times(const Transition& transition) const;
  void fire(const Transition& transition, std::int64_t times = 1);
};

// One transition, fired some number of times in a row.
struct Firing {
  TransitionHandle transition;
  std::int64_t times = 1;
};

using FiringSequence = std::vector<Firing>;

class PetriNet {
 public:
  // A gain that is sure to come with a transition, such as the key behind a door. See refunds.h.
  struct Refund {
    TransitionHandle from;
    Gain gain;
    // Whether the gain can be had before the door is opened.
    bool comes_first = false;
  };

  Fact add_fact();
  // Returns the place for a resource, adding it if need be.
  ResourceHandle resource(const Resource& named);
  // Adds a transition. One that is not repeatable and makes no fact is given a new fact, which
  // records that it has fired.
  TransitionHandle add(Transition transition);
  void add_refund(Fact of, const Refund& refund) { facts_[of.index()].refunds.push_back(refund); }
  void mark_decisive(Fact fact) { facts_[fact.index()].is_decisive = true; }

  // Returns an empty handle if the net has no place for the resource.
  ResourceHandle find(const Resource& named) const;
  const Transition& operator[](TransitionHandle transition) const {
    return transitions_[transition.index()];
  }
  const Resource& operator[](ResourceHandle resource) const { return place_of(resource).resource; }
  bool is_zone(ResourceHandle resource) const {
    return (*this)[resource].kind == Resource::Kind::zone;
  }
  std::size_t transitions() const { return transitions_.size(); }
  std::size_t facts() const { return facts_.size(); }
  std::size_t resources() const { return resources_.size(); }
  Marking empty_marking() const {
    return {Flags<Fact>(facts()), std::vector<std::int64_t>(resources())};
  }

  // The transitions that put tokens in a place, and those that need them, in the order that they
  // were added.
  std::span<const TransitionHandle> producers_of(Fact fact) const {
    return facts_[fact.index()].producers;
  }
  std::span<const TransitionHandle> users_of(Fact fact) const { return facts_[fact.index()].users; }
  std::span<const TransitionHandle> producers_of(ResourceHandle resource) const {
    return place_of(resource).producers;
  }
  std::span<const TransitionHandle> users_of(ResourceHandle resource) const {
    return place_of(resource).users;
  }
  std::span<const Refund> refunds_of(Fact fact) const { return facts_[fact.index()].refunds; }
  // Whether the game can be won at no further cost once the fact is true.
  bool is_decisive(Fact fact) const { return facts_[fact.index()].is_decisive; }

 private:
  struct FactPlace {
    std::vector<TransitionHandle> producers;
    std::vector<TransitionHandle> users;
    std::vector<Refund> refunds;
    bool is_decisive = false;
  };
  struct ResourcePlace {
    Resource resource;
    std::vector<TransitionHandle> producers;
    std::vector<TransitionHandle> users;
  };

  const ResourcePlace& place_of(ResourceHandle resource) const {
    return resources_[resource.index()];
  }

  std::vector<Transition> transitions_;
  std::vector<FactPlace> facts_;
  std::vector<ResourcePlace> resources_;
  std::map<Resource, ResourceHandle> handles_;
};

// Returns the transition's need of one resource, which must be among its needs.
const Need& need_of(const Transition& transition, ResourceHandle resource);

Marking marking_after(const PetriNet& net, Marking marking, std::span<const Firing> sequence);

// Removes from a sequence every firing that is not needed, either to make `goal` true (if it is
// given) or to enable the firings that are flagged in `kept`.
FiringSequence trimmed(const PetriNet& net, const Marking& start, const FiringSequence& sequence,
                       Fact goal, const std::vector<bool>& kept = {});

}  // namespace satchel::analysis
