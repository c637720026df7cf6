#pragma once

#include "analysis/check.h"
#include "analysis/geometry/routes.h"

namespace satchel::analysis {

// Moves the player around a real game, and records each command as a step of a witness. Every
// action throws an Error if the game refuses it.
class Walker {
 public:
  // Teleporting to points that could be walked to is quicker, but its witness does not prove that
  // there is a path.
  enum class Gait : std::uint8_t { walking, teleporting };

  Walker(std::unique_ptr<Game> game, const RegionMap& region_map, Gait gait);

  const World& world() const { return game_->world(); }
  const Witness& witness() const { return witness_; }

  // Runs a play command and records it.
  void send(std::string_view command, std::string params = "{}");
  // Like `send`, but it returns a refusal instead of throwing it, and does not record it.
  std::optional<Error> attempt(std::string_view command, std::string params = "{}");
  // Sets the note of the next step that is recorded.
  void set_note(std::string note) { note_ = std::move(note); }
  // Records an `expect` step with the player's current items and balances.
  void expect_goods();

  bool is_near(ObjectHandle object) const;
  // Goes to within reach of the object. On the way it takes exits, and opens gates that need no
  // key.
  void approach(ObjectHandle object);
  void go_to(std::span<const Standpoint> standpoints);
  // Teleports next to an object in the current scene, ignoring any locked doors.
  void teleport_to(ObjectHandle object);
  // Returns the object that is easiest to get to.
  ObjectHandle nearest(std::span<const ObjectHandle> objects) const;
  // Moves to a nearby point where a dropped item would not get in the way of another object, if
  // there is one.
  void step_aside();

  // Moves to where the interact key acts on this object and no other.
  void turn_to(ObjectHandle object);
  void open(ObjectHandle door);
  void defeat(ObjectHandle object);
  void take_exit(ObjectHandle exit);
  // Tries a door or an exit, and records the game's refusal as an expected error.
  void fail_to_pass(ObjectHandle object);

  // Called when a pickup is in the way and does not fit in the bag. It returns whether it set
  // anything down.
  std::function<bool()> make_room;

 private:
  const sim::Actor& self() const { return world()[sim::kPlayer]; }
  void write(WitnessStep step);
  Standpoint travel_to(std::span<const Standpoint> standpoints);
  void walk_to(ObjectHandle object, const Standpoint& standpoint);
  void walk_to(Vec3 point);
  std::optional<Vec3> clear_view_of(ObjectHandle object) const;
  bool is_clear(Vec3 point) const;

  std::unique_ptr<Game> game_;
  const RegionMap& region_map_;
  Gait gait_;
  Witness witness_;
  std::string note_;
};

}  // namespace satchel::analysis
