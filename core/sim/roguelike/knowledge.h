#pragma once

#include "sim/world/world.h"

// What the actors of a game know between them: which disguised items are which, and the catalog.
namespace satchel::sim {

// Gives each disguised item that has no label yet one of its group's, at random.
void deal_appearances(World& world);

bool is_type_known(const World& world, ItemHandle item);
bool is_identified(const World& world, const Stack& units);
// The item's name, or what it looks like while it is unknown.
std::string name_shown(const World& world, ItemHandle item);
// The name, a known level other than 0, and a count above 1: "Sword +2", "jade potion x3".
std::string title_of(const World& world, const Stack& units);

// Makes a disguised item known for the rest of the game, and enters it in the catalog.
void learn_type(World& world, ActorHandle actor, ItemHandle item);
// Does the same, and also reveals the level and the curse of this entry.
void identify(World& world, ActorHandle actor, const Entry& entry);

// These two keep the catalog, if the rules have one.
void note_acquired(World& world, ActorHandle actor, const Stack& units);
void count_uses(World& world, ItemHandle item, std::int64_t uses);

struct CatalogPage {
  std::int64_t items = 0;
  std::int64_t seen = 0;

  static void describe(Fields<CatalogPage>& fields);
};

// Returns the catalog's page for each category.
Map<CatalogPage> catalog_of(const World& world);

}  // namespace satchel::sim
