#include "sim/world/event.h"

namespace satchel::sim {

std::vector<std::string_view> EventFields::keys() const {
  std::vector<std::string_view> keys;
  for (std::size_t index = 0; index < kNamesOf<EventField>.size(); ++index) {
    const auto field = static_cast<EventField>(index);
    if (has(field)) keys.push_back(name_of(field));
  }
  return keys;
}

void Event::describe(Fields<Event>& fields) {
  fields.add("tick", &Event::tick, "When it happened");
  fields.add("type", &Event::type, "What happened");
  fields.add("actor", &Event::actor, "Who did it, or whom it happened to");
  const auto detail = [&](std::string_view key, auto member, std::string_view description) {
    return fields.add(key, member, description).omit_default();
  };
  detail("object", &Event::object, "The object's id");
  detail("item", &Event::item, "The item's id").refers_to(kItems);
  detail("count", &Event::count, "Units moved; for a change of inventory, units now held");
  detail("change", &Event::change, "Units gained, or lost if negative");
  detail("total", &Event::total, "The balance now");
  detail("amount", &Event::amount, "Gold or energy picked up, paid or received");
  detail("index", &Event::index, "The quick slot, page, level or round");
  detail("points", &Event::points, "Health lost or restored; armour now held");
  detail("position", &Event::position, "Where it landed");
  detail("name", &Event::name, "The status, damage kind, balance, scene, recipe or badge");
  detail("slot", &Event::slot, "The equipment slot").refers_to(kSlots);
  detail("effect", &Event::effect, "The tool's effect key");
  detail("sound", &Event::sound, "The tool's sound key");
  detail("text", &Event::text, "What was said, or the title shown");
  detail("number", &Event::number, "Its place in the feed, in play.events");
}

}  // namespace satchel::sim
