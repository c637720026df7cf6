#include "formats/levels/object_parts.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "base/text/number.h"
#include "base/text/text.h"
#include "formats/names.h"
#include "formats/registry.h"
#include "formats/tables/columns/cell_numbers.h"

namespace satchel::formats {
namespace {

[[noreturn]] void fail(std::string message) {
  throw error_at(ErrorCode::invalid, "", std::move(message));
}

std::int64_t count_of(const Interpretation::Stack& stack) {
  const std::string text = stack.count.value_or("1");
  const std::optional<std::int64_t> count = parse_integer(read_number(text, '.').value_or(""));
  if (!count) fail("its count must be a whole number, not " + quote(text));
  return *count;
}

// Limits a count so that the product of two cannot overflow. The limit is high enough that the
// project still refuses it as too large.
std::int64_t bounded(std::int64_t count) { return std::clamp<std::int64_t>(count, 0, INT32_MAX); }

}  // namespace

LevelNames::LevelNames(const LevelFile& file, const ItemNames& items,
                       const Map<std::string>& scenes)
    : file_(file), items_(items), scenes_(scenes) {
  for (const Level& level : file.levels) {
    own_scenes_.emplace(level.name, level.scene);
    for (const Entity& entity : level.entities)
      entities_.try_emplace(key_of(level, entity.id), Found{&level, &entity});
  }
}

LevelNames::Key LevelNames::key_of(const Level& level, std::string_view id) const {
  return {file_.ids_span_levels ? nullptr : &level, id};
}

LevelNames::Found LevelNames::entity(std::string_view id, const Level& from) const {
  if (id.starts_with(LevelField::kReference)) id.remove_prefix(1);
  const auto found = entities_.find(key_of(from, id));
  return found == entities_.end() ? Found() : found->second;
}

std::string LevelNames::scene_of(const std::string& level) const {
  for (const Map<std::string>* scenes : {&own_scenes_, &scenes_}) {
    if (const auto found = scenes->find(level); found != scenes->end()) return found->second;
  }
  return level;
}

void ObjectPartBuilder::give_role(Role role, Interpretation& reading, SceneObject& object) {
  object.spawn = role == Role::spawn;
  if (role == Role::npc) object.npc.emplace();
  if (role == Role::pickup) make_pickup(reading, object);
  if (role == Role::container) make_container(reading, object);
  if (role == Role::exit) make_exit(reading, object);
  if (role != Role::door && role != Role::exit) return;
  // An exit that needs a key is a door too, until it is opened.
  const std::optional<std::string> key = key_of(reading);
  if (role == Role::door || key) object.door = {key, reading.take_consumes_key()};
}

void ObjectPartBuilder::apply_patch(const FreeValue& patch, SceneObject& object) {
  Problems problems;
  Codec<SceneObject>::read(parse_json(patch.json).root(), object,
                           {problems, Path("set"), kUnconstrained, false});
  for (Problem& problem : problems)
    problem.message = fmt::format("in the mapping, {}: {}", problem.path, problem.message);
  throw_if_any(problems);
}

// An unknown name is passed on unchanged, so that the project refuses it and suggests a spelling.
std::string ObjectPartBuilder::item_for(std::string_view name) {
  if (const auto renamed = rules_.items.find(name); renamed != rules_.items.end())
    return renamed->second;
  std::string id = names_.items().find(name).value_or(std::string(name));
  if (id != name) account_.guesses.insert(fmt::format("{} is the item {}", quote(name), quote(id)));
  return id;
}

void ObjectPartBuilder::make_pickup(Interpretation& reading, SceneObject& object) {
  const LevelField* field = reading.item_field(Role::pickup);
  if (field != nullptr && !field->unreadable.empty() && !reading.rule().set)
    fail(fmt::format("its field {} {}", quote(field->name), field->unreadable));
  const Interpretation::Stack stack = reading.take_pickup();
  if (stack.items.empty() && !reading.rule().set)
    fail(
        "this pickup names no item; give it a field called item, or name its field in a mapping "
        "file");
  object.pickup = {item_for(stack.items), count_of(stack)};
}

void ObjectPartBuilder::make_container(Interpretation& reading, SceneObject& object) {
  const ItemNames& items = names_.items();
  Map<std::int64_t>& contents = object.container.emplace().items;
  for (const Interpretation::Stack& stack : reading.take_contents()) {
    const std::int64_t times = bounded(count_of(stack));
    // An id may itself look like a list, or like a name with a count.
    const std::vector<std::string_view> elements = items.find(stack.items)
                                                       ? std::vector<std::string_view>{stack.items}
                                                       : list_elements(stack.items);
    for (const std::string_view element : elements) {
      const auto [name, count] = items.find(element) ? CountedName{element} : counted_name(element);
      std::int64_t& total = contents[item_for(name)];
      total = std::min(total, INT64_MAX / 2) + bounded(count) * times;
    }
  }
}

void ObjectPartBuilder::make_exit(Interpretation& reading, SceneObject& object) {
  object.exit.emplace();
  const std::optional<std::string> destination = reading.take_destination();
  if (!destination) return;
  if (destination->starts_with(LevelField::kReference)) {
    const Level* holder = names_.entity(*destination, level_).level;
    object.exit->to = (holder != nullptr ? *holder : level_).scene;
    return;
  }
  const fs::path file = *destination;
  const std::string level = is_level_file_name(file) ? file.stem().string() : *destination;
  object.exit->to = names_.scene_of(level);
  if (object.exit->to != level)
    account_.guesses.insert(fmt::format("an exit to {} leads to the spawn point of the scene {}",
                                        quote(level), quote(*object.exit->to)));
}

// A door may refer to the key's pickup in the level, instead of naming the item.
std::optional<std::string> ObjectPartBuilder::key_of(Interpretation& reading) {
  const std::optional<std::string> key = reading.take_key(names_.items());
  if (!key) return std::nullopt;
  const Entity* pointed_at =
      names_.items().find(*key) ? nullptr : names_.entity(*key, level_).entity;
  if (pointed_at == nullptr) return item_for(*key);
  return item_for(Interpretation(*pointed_at, rules_).take_pickup().items);
}

}  // namespace satchel::formats
