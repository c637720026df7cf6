#include <fmt/format.h>

#include "cli/prompt/prompt.h"

namespace satchel::cli {
namespace {

std::vector<std::string> texts_at(Value list, std::string_view key) {
  std::vector<std::string> texts;
  for (const Value member : list) {
    if (member[key].exists()) texts.emplace_back(member[key].text());
  }
  return texts;
}

std::vector<std::string> keys_of(Value map) {
  std::vector<std::string> keys;
  for (const Value member : map) keys.emplace_back(member.key());
  return keys;
}

}  // namespace

std::vector<std::string> Prompt::complete(const std::vector<std::string>& words) {
  std::vector<std::string> choices;
  if (words.size() == 1 || words.front() == "help") {
    for (const Form& form : Form::all()) choices.emplace_back(form.name);
    for (const Builtin& builtin : kBuiltins) choices.emplace_back(builtin.name);
    return choices;
  }
  const Form* form = Form::find(words.front());
  if (form == nullptr) return {};
  const Outline& params = form->command->params().outline;
  const std::string& typed = words.back();
  const std::string name = typed.substr(0, typed.find('='));
  if (const Field* named = name != typed ? params.field(name) : nullptr) {
    for (const std::string& value : choices_for(*form, *named, typed.substr(name.size() + 1)))
      choices.push_back(fmt::format("{}={}", name, value));
    return choices;
  }
  if (const Field* place = form->next_place(Words(words).subspan(1, words.size() - 2)))
    choices = choices_for(*form, *place, typed);
  if (std::ranges::any_of(choices, [&](const std::string& one) { return one.starts_with(typed); }))
    return choices;
  for (const Field& field : params.fields) {
    if (field.name != "session") choices.push_back(std::string(field.name) + '=');
  }
  return choices;
}

// For an item, those that are at hand are offered first. The whole library is offered only if none
// of them matches.
std::vector<std::string> Prompt::choices_for(const Form& form, const Field& place,
                                             const std::string& typed) const {
  const auto ids_from = [&](std::string_view command, std::string_view list,
                            Map<FreeValue> params) {
    return texts_at(ask(command, std::move(params)).root()["result"][list], "id");
  };
  if (place.name == "object") {
    const Document named = ask("scene.get", {{"fields", {R"(["name"])"}}, {"limit", {"10000"}}});
    return texts_at(named.root()["result"]["objects"], "name");
  }
  if (place.name == "recipe") return ids_from("recipe.get", "recipes", {});
  if (place.name == "table") return ids_from("loot.get", "tables", {});
  if (place.name == "scene") return decode<std::vector<std::string>>(frame()["setup"]["scenes"]);
  if (place.name == "slot")
    return decode<std::vector<std::string>>(frame()["setup"]["inventory"]["equip_slots"]);
  if (place.name != "item" && place.name != "target" && place.name != "with")
    return {place.constraints.one_of.begin(), place.constraints.one_of.end()};

  std::vector<std::string> at_hand = form.name == "get"   ? texts_at(frame()["contents"], "item")
                                     : form.name == "buy" ? keys_of(frame()["shop"]["prices"])
                                     : form.name == "give" || form.name == "spawn"
                                         ? std::vector<std::string>()
                                         : keys_of(frame()["actor"]["items"]);
  std::erase_if(at_hand, [&](const std::string& id) { return !id.starts_with(typed); });
  if (!at_hand.empty()) return at_hand;
  return ids_from("item.query", "items", {{"search", {encode(typed)}}, {"columns", {R"(["id"])"}}});
}

}  // namespace satchel::cli
