#pragma once

#include "base/reflect/fields.h"
#include "model/records/domains.h"
#include "model/records/geometry.h"
#include "model/records/item_parts.h"

namespace satchel {

struct Validation;

// The largest integer that every JSON reader holds exactly.
inline constexpr std::int64_t kMaxObjectId = (std::int64_t{1} << 53) - 1;
// Objects from level editors get ids from here up to twice this, clear of those counted up from 1.
inline constexpr std::int64_t kFirstLevelObjectId = std::int64_t{1} << 49;
constexpr bool is_level_object(std::int64_t id) { return id / kFirstLevelObjectId == 1; }

inline constexpr std::string_view kMainScene = "main";

struct Pickup {
  std::string item;
  std::int64_t count = 1;
  std::string prompt;
  std::optional<UnitState> state;

  static void describe(Fields<Pickup>& fields);
};

struct Container {
  std::string title;
  std::string prompt = "Open";
  std::int64_t capacity = 0;
  Map<std::int64_t> items;

  static void describe(Fields<Container>& fields);
};

struct Door {
  std::optional<std::string> key;
  bool consume = false;
  std::string prompt = "Open";

  static void describe(Fields<Door>& fields);
};

struct Shop {
  Map<std::int64_t> prices;
  std::vector<std::string> stock;
  std::int64_t depth = 0;

  static void describe(Fields<Shop>& fields);
};

struct Npc {
  std::string prompt = "Talk";
  std::vector<std::string> lines;

  static void describe(Fields<Npc>& fields);
};

struct Exit {
  std::string prompt = "Leave";
  std::optional<std::string> to;

  static void describe(Fields<Exit>& fields);
};

// Something placed in a level. What it is depends on which of its parts are set: a door may also
// have health.
struct SceneObject {
  static constexpr const Domain& kDomain = kObjects;

  std::optional<std::int64_t> id;  // Always set once it is in a project.
  std::optional<std::string> name;
  std::string scene{kMainScene};
  Vec3 position;
  Size size;
  std::optional<Pickup> pickup;
  std::optional<Container> container;
  std::optional<Door> door;
  std::optional<Shop> shop;
  std::optional<Npc> npc;
  std::optional<Exit> exit;
  bool solid = false;
  bool spawn = false;
  std::optional<double> health;
  bool flammable = false;
  std::optional<std::string> loot;
  std::optional<std::string> unmapped;

  void validate(const Validation& rules, const Path& path) const;
  static void describe(Fields<SceneObject>& fields);
};

// How a command names an object: by id, or by a name that only one object has.
struct ObjectRef {
  std::optional<std::int64_t> id;
  std::string name;

  // Text that spells a number, such as "12", may be an id or a name, so both are set.
  static ObjectRef named(std::string_view text);

  bool operator==(const ObjectRef&) const = default;
};

template <>
struct Codec<ObjectRef> : TransientCodec<ObjectRef> {
  static Outline outline();
  static void read(Value in, ObjectRef& out, const Reading& reading);
  static void write(const ObjectRef& object, const Writing& writing);
};

}  // namespace satchel
