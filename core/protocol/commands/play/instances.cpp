#include "sim/roguelike/instances.h"
#include "protocol/commands/play/carried.h"
#include "sim/roguelike/knowledge.h"

namespace satchel::protocol {
namespace {

template <void (*Change)(sim::World&, sim::ActorHandle, const sim::Entry&)>
PlayResult change(Play& play, const CarriedParams& params) {
  Change(play.world, play.actor, carried(play, params));
  return {};
}

void upgrade(sim::World& world, sim::ActorHandle actor, const sim::Entry& entry) {
  sim::upgrade(world, actor, entry, true);
}

struct CurseParams : CarriedParams {
  bool cursed = true;

  static void describe(Fields<CurseParams>& fields) {
    fields.add("cursed", &CurseParams::cursed, "False lifts the curse");
    CarriedParams::describe(fields);
  }
};

PlayResult curse(Play& play, const CurseParams& params) {
  set_cursed(play.world, play.actor, carried(play, params, true), params.cursed);
  return {};
}

struct SplitParams : CarriedParams {
  std::int64_t count = 0;

  static void describe(Fields<SplitParams>& fields) {
    fields.add("count", &SplitParams::count, "Units for the new entry: some, but not all")
        .required();
    CarriedParams::describe(fields);
  }
};

struct SplitResult : PlayResult {
  std::int64_t entry = 0;

  static void describe(Fields<SplitResult>& fields) {
    PlayResult::describe(fields);
    fields.add("entry", &SplitResult::entry, "The new entry");
  }
};

SplitResult split(Play& play, const SplitParams& params) {
  return {.entry = sim::split(play.world, carried(play, params), params.count).id};
}

struct PairParams : CarriedParams {
  NumberOrName with;

  static void describe(Fields<PairParams>& fields) {
    fields.add("with", &PairParams::with, "The other entry, or an item's id").required();
    CarriedParams::describe(fields);
  }
};

template <void (*Join)(sim::World&, const sim::Entry&, const sim::Entry&)>
PlayResult pair(Play& play, const PairParams& params) {
  Join(play.world, carried(play, params), carried(play, params.with));
  return {};
}

struct CatalogResult : PlayResult {
  Map<sim::CatalogPage> categories;
  Map<std::int64_t> seen;
  Map<std::int64_t> uses;
  std::vector<std::string> badges;

  static void describe(Fields<CatalogResult>& fields) {
    PlayResult::describe(fields);
    fields.add("categories", &CatalogResult::categories, "How much of each has been seen");
    fields.add("seen", &CatalogResult::seen, "1 for each item that has been").refers_to(kItems);
    fields.add("uses", &CatalogResult::uses, "Units used, casts and upgrades").refers_to(kItems);
    fields.add("badges", &CatalogResult::badges, "In the order they were earned");
  }
};

CatalogResult catalog(Play& play, const ActorParams& /*params*/) {
  if (!play.world.rules().catalog.enabled)
    throw Error(ErrorCode::no_effect,
                "this game keeps no catalog; set catalog.enabled in the rules");
  const sim::Progress& progress = play.world.state().progress.get();
  return {{}, catalog_of(play.world), progress.seen, progress.uses, progress.badges};
}

}  // namespace

Commands play_instance_commands() {
  constexpr std::string_view kSword = R"({"item": "sword"})";
  return {
      command<change<sim::identify>>("play.identify", "Reveal something's type, level and curse",
                                     kSword),
      command<change<upgrade>>("play.upgrade",
                               "Raise something by a level, for the energy that it asks", kSword),
      command<change<sim::degrade>>("play.degrade", "Lower something by a level", kSword),
      command<curse>("play.curse", "Curse something, or lift its curse", kSword),
      command<split>("play.split", "Make a new entry of part of a stack",
                     R"({"item": "ration", "count": 2})"),
      command<pair<sim::merge>>("play.merge", "Move a whole stack into another that is like it",
                                R"({"entry": 4, "with": 1})"),
      command<pair<sim::swap_entries>>("play.swap",
                                       "Exchange two entries between a pouch and the bag",
                                       R"({"item": "seed", "with": "stone"})"),
      command<catalog>("play.catalog", "Read what has been seen and used, and the badges earned"),
  };
}

}  // namespace satchel::protocol
