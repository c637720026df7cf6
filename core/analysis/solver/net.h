#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/handle.h"
#include "sim/world/state.h"

// A game with time and geometry taken out: facts that stay true once made, resources that are
// counted, and moves that turn some into others.
//
// A resource's stock is what the player has at hand, not what is in the bag. Things can be set down
// and fetched again, so the bag's limits only decide which moves exist at all.
namespace satchel::analysis {

struct Move;
struct Resource;

using Fact = Handle<struct FactTag>;
using MoveHandle = Handle<Move>;
using ResourceHandle = Handle<Resource>;

// A stock that nothing uses up. Sums and products stop here.
inline constexpr std::int64_t kUnlimited = INT64_MAX;

std::int64_t capped_sum(std::int64_t left, std::int64_t right);
std::int64_t capped_product(std::int64_t left, std::int64_t right);
// How many lots of `each` it takes to have `total`.
std::int64_t lots_for(std::int64_t total, std::int64_t each);

struct Resource {
  // A place is a group of scenes. The player has one unit of the place where they are.
  enum class Kind : std::uint8_t { item, currency, place };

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

struct Need {
  ResourceHandle resource;
  std::int64_t count = 1;
  std::int64_t spent = 0;  // The part of the count that is used up.
};

struct Gain {
  ResourceHandle resource;
  std::int64_t count = 1;
};

struct Move {
  // What the player does, where that is more than getting about.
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
  std::vector<Fact> when;
  std::vector<Need> needs;
  std::vector<Gain> gains;
  Fact makes;  // Unless the move is repeatable, it is over once this is true.
  bool repeatable = false;

  // Whether a player might do it with no thought of getting stuck. Only such moves lead into a
  // dead end, but any move may lead out of one.
  bool sensible = true;
  // For buying what is good for nothing but selling back: the gold that is lost on each.
  std::optional<std::int64_t> loss;
  // What would have to be so, for a move that the content does not promise.
  std::string doubt;

  sim::ObjectHandle object;
  std::string item;  // Or the recipe.

  bool spends() const;
};

// One flag for each fact, or for each move.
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

struct Situation {
  Flags<Fact> facts;
  std::vector<std::int64_t> stock;

  bool operator[](Fact fact) const { return facts[fact]; }
  std::int64_t operator[](ResourceHandle resource) const { return stock[resource.index()]; }

  bool is_over(const Move& move) const { return !move.repeatable && facts[move.makes]; }
  bool has_means_for(const Move& move) const;
  bool allows(const Move& move) const { return !is_over(move) && has_means_for(move); }
  // Of a repeatable move that it allows.
  std::int64_t most_times(const Move& move) const;
  void make(const Move& move, std::int64_t times = 1);
};

struct Step {
  MoveHandle move;
  std::int64_t times = 1;
};

using Route = std::vector<Step>;

class Net {
 public:
  // A gain that is sure to come with a move, such as the key behind a door.
  struct Refund {
    MoveHandle from;
    Gain gain;
    bool comes_first = false;
  };

  Fact add_fact();
  ResourceHandle resource(const Resource& named);
  // A move that is not repeatable, and makes no fact, gets one of its own.
  MoveHandle add(Move move);
  void add_refund(Fact of, const Refund& refund) { facts_[of.index()].refunds.push_back(refund); }
  void mark_decisive(Fact fact) { facts_[fact.index()].is_decisive = true; }

  ResourceHandle find(const Resource& named) const;
  const Move& operator[](MoveHandle move) const { return moves_[move.index()]; }
  const Resource& operator[](ResourceHandle resource) const { return links(resource).resource; }
  bool is_place(ResourceHandle resource) const {
    return (*this)[resource].kind == Resource::Kind::place;
  }
  std::size_t moves() const { return moves_.size(); }
  std::size_t facts() const { return facts_.size(); }
  std::size_t resources() const { return resources_.size(); }
  Situation nothing() const {
    return {Flags<Fact>(facts()), std::vector<std::int64_t>(resources())};
  }

  // All in the order that they were added.
  std::span<const MoveHandle> makers_of(Fact fact) const { return facts_[fact.index()].makers; }
  std::span<const MoveHandle> users_of(Fact fact) const { return facts_[fact.index()].users; }
  std::span<const MoveHandle> makers_of(ResourceHandle resource) const {
    return links(resource).makers;
  }
  std::span<const MoveHandle> users_of(ResourceHandle resource) const {
    return links(resource).users;
  }
  std::span<const Refund> refunds_of(Fact fact) const { return facts_[fact.index()].refunds; }
  // Whether the game is as good as won once it is true.
  bool is_decisive(Fact fact) const { return facts_[fact.index()].is_decisive; }

 private:
  struct FactLinks {
    std::vector<MoveHandle> makers;
    std::vector<MoveHandle> users;
    std::vector<Refund> refunds;
    bool is_decisive = false;
  };
  struct ResourceLinks {
    Resource resource;
    std::vector<MoveHandle> makers;
    std::vector<MoveHandle> users;
  };

  const ResourceLinks& links(ResourceHandle resource) const { return resources_[resource.index()]; }

  std::vector<Move> moves_;
  std::vector<FactLinks> facts_;
  std::vector<ResourceLinks> resources_;
  std::map<Resource, ResourceHandle> handles_;
};

// The move's need of one resource, which must be among its needs.
const Need& need_of(const Move& move, ResourceHandle resource);

Situation after(const Net& net, Situation situation, std::span<const Step> route);

// The least of a route that still makes the goal, if one is given, and the steps that are kept.
Route trimmed(const Net& net, const Situation& start, const Route& route, Fact goal,
              const std::vector<bool>& kept = {});

}  // namespace satchel::analysis
