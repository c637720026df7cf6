#include "sim/roguelike/knowledge.h"

#include <fmt/format.h>

#include "base/text/text.h"

namespace satchel::sim {
namespace {

const Appearance* appearance_of(const World& world, const Item& item) {
  const Map<Appearance>& groups = world.rules().appearances;
  const auto found = item.disguise ? groups.find(*item.disguise) : groups.end();
  return found == groups.end() ? nullptr : &found->second;
}

void deal_group(World& world, const std::string& group, const Appearance& appearance) {
  std::vector<std::string> unlabelled;
  std::vector<std::string> labels = appearance.labels;
  for (const Record& item : world.content().project().users_of(kDisguises, group)) {
    const Map<std::string>& dealt = world.state().progress.get().labels;
    const auto found = dealt.find(id_in(item.key()));
    if (found == dealt.end()) {
      unlabelled.push_back(id_in(item.key()));
    } else {
      std::erase(labels, found->second);
    }
  }
  for (const std::string& id : unlabelled) {
    std::string label = fmt::format("unmarked {}", world.state().progress.get().labels.size() + 1);
    if (!labels.empty()) {
      const auto drawn =
          labels.begin() + world.random("appearance:" + group).between(0, std::ssize(labels) - 1);
      label = std::move(*drawn);
      labels.erase(drawn);
    }
    world.edit_progress().labels[id] = label;
  }
}

bool is_earned(const Badge& badge, const Map<CatalogPage>& catalog) {
  const auto is_enough = [&](const CatalogPage& page) {
    return page.seen > 0 && page.seen >= badge.seen.value_or(page.items);
  };
  CatalogPage total;
  for (const auto& [category, page] : catalog) {
    const bool counts = badge.categories.empty()
                            ? page.items > 0
                            : std::ranges::count(badge.categories, category) != 0;
    if (counts && badge.each && !is_enough(page)) return false;
    if (counts) total = {total.items + page.items, total.seen + page.seen};
  }
  return is_enough(total);
}

void see(World& world, ActorHandle actor, ItemHandle item) {
  if (!world.rules().catalog.enabled || world.state().progress.get().seen.contains(world[item].id))
    return;
  world.edit_progress().seen[world[item].id] = 1;
  world.emit({.type = EventType::itemSeen, .actor = world[actor].name, .item = world[item].id});
  if (world.rules().catalog.badges.empty()) return;
  const Map<CatalogPage> catalog = catalog_of(world);
  for (const auto& [name, badge] : world.rules().catalog.badges) {
    if (std::ranges::count(world.state().progress.get().badges, name) != 0 ||
        !is_earned(badge, catalog))
      continue;
    world.edit_progress().badges.push_back(name);
    world.emit({.type = EventType::badgeEarned, .actor = world[actor].name, .name = name});
  }
}

}  // namespace

void deal_appearances(World& world) {
  for (const auto& [group, appearance] : world.rules().appearances)
    deal_group(world, group, appearance);
}

bool is_type_known(const World& world, ItemHandle item) {
  return appearance_of(world, world[item]) == nullptr ||
         world.state().progress.get().known.contains(world[item].id);
}

bool is_identified(const World& world, const Stack& units) {
  return units.instance.level_known && units.instance.curse_known &&
         is_type_known(world, units.item);
}

std::string name_shown(const World& world, ItemHandle item) {
  if (is_type_known(world, item)) return world[item].name;
  return replace_all(appearance_of(world, world[item])->name, "{label}",
                     world.state().progress.get().labels.at(world[item].id));
}

std::string title_of(const World& world, const Stack& units) {
  constexpr double kShownCap = 10;
  const std::optional<Growth>& growth = world[units.item].growth;
  std::int64_t level = units.instance.level_known ? units.instance.level : 0;
  // An item that grows shows its level on a scale of 0 to 10, whatever its real cap is.
  if (growth && units.instance.level_known)
    level = std::llround(kShownCap * units.instance.level / static_cast<double>(growth->cap));
  return name_shown(world, units.item) + (level != 0 ? fmt::format(" {:+}", level) : "") +
         (units.count > 1 ? fmt::format(" x{}", units.count) : "");
}

void learn_type(World& world, ActorHandle actor, ItemHandle item) {
  if (is_type_known(world, item)) return;
  world.edit_progress().known[world[item].id] = 1;
  world.emit(
      {.type = EventType::itemIdentified, .actor = world[actor].name, .item = world[item].id});
  see(world, actor, item);
}

void identify(World& world, ActorHandle actor, const Entry& entry) {
  if (is_identified(world, entry)) return;
  Instance& instance = world.edit(entry.bag).instance_of(entry);
  instance.level_known = true;
  instance.curse_known = true;
  if (!is_type_known(world, entry.item)) return learn_type(world, actor, entry.item);
  world.emit({.type = EventType::itemIdentified,
              .actor = world[actor].name,
              .item = world[entry.item].id});
  see(world, actor, entry.item);
}

void note_acquired(World& world, ActorHandle actor, const Stack& units) {
  if (world.rules().catalog.enabled && is_identified(world, units)) see(world, actor, units.item);
}

void count_uses(World& world, ItemHandle item, std::int64_t uses) {
  if (!world.rules().catalog.enabled) return;
  std::int64_t& total = world.edit_progress().uses[world[item].id];
  total += std::min(uses, INT64_MAX - total);
}

Map<CatalogPage> catalog_of(const World& world) {
  Content& content = world.content();
  Map<CatalogPage> catalog;
  for (const auto& [category, items] : content.items_by_category()) catalog[category].items = items;
  for (const auto& seen : world.state().progress.get().seen)
    ++catalog[content[content.item(seen.first)].category].seen;
  return catalog;
}

void CatalogPage::describe(Fields<CatalogPage>& fields) {
  fields.add("items", &CatalogPage::items, "Items in the category");
  fields.add("seen", &CatalogPage::seen, "How many of them have been seen");
}

}  // namespace satchel::sim
