#include "conformance/abilities.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "protocol/views/state_view.h"

namespace satchel::conformance {

void Hello::describe(Fields<Hello>& fields) {
  fields.add("commands", &Hello::commands, "Those it takes, besides play.start and play.state")
      .required();
  fields.add("state", &Hello::state, "The keys of play.state that it gives").required();
  fields.add("features", &Hello::features, "The kinds of item and bag that it has");
}

Abilities::Abilities(Hello hello)
    : hello_(std::move(hello)), state_(type_of<protocol::StateView>().outline) {
  for (const std::string& command : hello_.commands) {
    if (command != kHelloCommand && command != kProjectCommand) protocol::find_command(command);
  }
  if (hello_.state.empty())
    throw Error(ErrorCode::invalid, R"(it names no state to compare, such as "player.items")");
  for (const std::string& key : hello_.state) state_.add(key);
  state_params_ = parse_json(fmt::format(R"({{"only":{}}})", encode(state_.top_keys())));
}

bool Abilities::has(std::string_view command) const {
  return command == "play.start" || command == "play.state" ||
         std::ranges::count(hello_.commands, command) != 0;
}

bool Abilities::has(Feature feature) const {
  return std::ranges::count(hello_.features, feature) != 0;
}

std::optional<Feature> Abilities::lacks(const Item& item, const Rules& rules) const {
  const std::initializer_list<std::pair<Feature, bool>> features{
      {Feature::currency, item.currency.has_value()},
      {Feature::charm, item.charm},
      {Feature::bag, item.bag.has_value()},
      {Feature::charges, item.charges.has_value()},
      {Feature::growth, item.growth.has_value()},
      {Feature::thrown, item.thrown.has_value()},
      {Feature::disguise, item.disguise.has_value()},
      {Feature::unidentified, item.unidentified},
      {Feature::adjusts, !item.adjusts.empty()},
      {Feature::instant, item.consumed && rules.pickup.apply == Apply::instant}};
  for (const auto& [feature, is_needed] : features) {
    if (is_needed && !has(feature)) return feature;
  }
  return std::nullopt;
}

}  // namespace satchel::conformance
