#include <fmt/format.h>

#include "analysis/findings/check_context.h"
#include "analysis/wording.h"
#include "base/text/text.h"

// Warnings about what the model leaves out, and that could block something that the searches found
// possible.
namespace satchel::analysis {
namespace {

void note_unmapped(CheckContext& context, const CheckedLevel& level,
                   const std::vector<bool>& scenes) {
  Map<std::vector<std::int64_t>> by_type;
  for (const auto& [scene, types] : context.summary.unmapped) {
    if (!scenes[level.world().content().scenes.find(scene).index()]) continue;
    for (const auto& [type, objects] : types)
      by_type[type].insert(by_type[type].end(), objects.begin(), objects.end());
  }
  for (auto& [type, objects] : by_type) {
    std::ranges::sort(objects);
    context.reporter.add({.rule = Rule::undecided,
                          .severity = Severity::warning,
                          .message = fmt::format("{} of the unmapped type {} may open or bar a way",
                                                 counted(objects.size(), "object"), bare(type)),
                          .objects = objects,
                          .topic = type});
  }
}

void note_solids_at_spawns(CheckContext& context, const CheckedLevel& level,
                           const std::vector<bool>& scenes) {
  for (const ObjectHandle handle : context.region_map.solids_at_spawns()) {
    const sim::Object& solid = context.placed[handle];
    if (!scenes[solid.scene.index()]) continue;
    context.reporter.add(
        {.rule = Rule::undecided,
         .severity = Severity::warning,
         .message = fmt::format(
             "the player starts scene {} partly inside {}, and so can walk through it; {}",
             quote(level.world().content().scenes[solid.scene]),
             label_without_scene(context.placed, handle),
             context.region_map.has_spawn(solid.scene) ? "move the spawn point clear of it"
                                                       : "add a spawn point"),
         .objects = {solid.id},
         .topic = "start"});
  }
}

// The resources that it takes to reach every target: keys, and whatever leads to keys.
std::vector<Resource> needed_in(const GameModel& model, Budget& budget) {
  std::vector<Fact> goals;
  for (const CheckTarget& target : model.targets) {
    if (!target.ruled_out) goals.push_back(target.fact);
  }
  const Slice slice =
      slice_of(model.net, model.start, model.certain, goals, SearchMode::reach_goal, budget);
  std::vector<Resource> needed;
  for (std::size_t index = 0; index < slice.wanted.size(); ++index) {
    const ResourceHandle resource(index);
    if (slice.wanted[index] > 0 && !model.net.is_zone(resource))
      needed.push_back(model.net[resource]);
  }
  std::ranges::sort(needed);
  return needed;
}

void note_script_takings(CheckContext& context, const std::vector<Resource>& needed) {
  for (const ScriptEffects& script : context.summary.scripts) {
    Finding finding{.rule = Rule::undecided, .severity = Severity::warning, .topic = script.script};
    std::vector<std::string> names;
    for (const Resource& resource : needed) {
      if (!script.takes.has(resource)) continue;
      names.push_back(bare(resource.name));
      if (resource.kind == Resource::Kind::item) finding.items.push_back(resource.name);
    }
    if (names.empty()) continue;
    finding.message =
        fmt::format("script {} may take away {}, which the player needs to make progress",
                    bare(script.script), listed(std::move(names)));
    context.reporter.add(std::move(finding));
  }
}

// The searches begin from the game as seed 0 starts it, so a random gift at the start may mislead
// them.
void note_luck(CheckContext& context, const CheckedLevel& level,
               const std::vector<Resource>& needed) {
  const auto is_drawn_by_script = [](const auto& stream) {
    return stream.first == "script" || stream.first.starts_with("loot:");
  };
  if (std::ranges::none_of(level.world().state().memory.get().draws, is_drawn_by_script)) return;
  for (const ScriptEffects& script : context.summary.scripts) {
    const auto may_give = [&](const Resource& resource) {
      return script.gives.has(resource) || !script.rolls.empty();
    };
    if (std::ranges::none_of(needed, may_give)) continue;
    context.reporter.add({.rule = Rule::undecided,
                          .severity = Severity::warning,
                          .message = fmt::format("what script {} gives as the game begins may "
                                                 "depend on chance, and only seed 0 is checked",
                                                 bare(script.script)),
                          .topic = "luck " + script.script});
  }
}

// The searches assume that the player makes room before taking a pile.
void note_waste(CheckContext& context, const CheckedLevel& level,
                const std::vector<Resource>& needed) {
  const Inventory& inventory = context.project.inventory();
  const PetriNet& net = level.model.net;
  for (const Resource& resource : needed) {
    if (resource.kind != Resource::Kind::item) continue;
    const ResourceHandle handle = net.find(resource);
    std::int64_t total = level.model.start[handle];
    std::vector<std::int64_t> piles;
    for (const TransitionHandle producer : net.producers_of(handle)) {
      const Transition& transition = net[producer];
      total =
          capped_sum(total, std::ranges::find(transition.gains, handle, &Gain::resource)->count);
      if (transition.kind == Transition::Kind::take &&
          level.world()[transition.object].pile.count > 1)
        piles.push_back(level.world()[transition.object].id);
    }
    const bool always_fits = !inventory.limit && inventory.capacity == 0 &&
                             context.capacity_probe.room_for(resource.name, total) == total;
    if (piles.empty() || always_fits || total == kUnlimited) continue;
    context.reporter.add(
        {.rule = Rule::undecided,
         .severity = Severity::warning,
         .message = fmt::format("the player needs {} to make progress, and wastes some "
                                "by taking a pile of it with too little room",
                                bare(resource.name)),
         .objects = piles,
         .items = {resource.name},
         .topic = "waste"});
  }
}

}  // namespace

void find_undecided(CheckContext& context, const CheckedLevel& level,
                    const std::vector<bool>& scenes) {
  note_unmapped(context, level, scenes);
  note_solids_at_spawns(context, level, scenes);
  const bool wastes = context.project.rules().pickup.overflow == Overflow::waste;
  if (context.summary.scripts.empty() && !wastes) return;
  context.search("what the player needs from scene " + quote(level.scene), [&](Budget& budget) {
    const std::vector<Resource> needed = needed_in(level.model, budget);
    note_script_takings(context, needed);
    note_luck(context, level, needed);
    if (wastes) note_waste(context, level, needed);
  });
}

}  // namespace satchel::analysis
