#pragma once

#include "base/reflect/fields.h"
#include "sim/world/content.h"
#include "sim/world/event_types.h"

namespace satchel::sim {

// Something that has already happened. Its views point into the session's Content.
struct Event {
  EventType type{};
  std::optional<std::string_view> actor;
  std::optional<std::int64_t> object;
  std::optional<std::string_view> item;
  std::optional<std::int64_t> count;
  std::optional<std::int64_t> change;
  std::optional<std::int64_t> total;
  std::optional<std::int64_t> amount;
  std::optional<std::int64_t> index;
  std::optional<double> points;
  std::optional<Vec3> position;
  std::string_view name;
  std::string_view slot;
  std::string_view effect;
  std::string_view sound;
  std::string text;
  Tick tick = 0;
  std::int64_t number = 0;

  static void describe(Fields<Event>& fields);
};

}  // namespace satchel::sim
