#include <fmt/format.h>

#include "analysis/rules/inquiry.h"
#include "analysis/wording.h"
#include "base/text/text.h"

// What may stand in the way of something that the searches found possible.
namespace satchel::analysis {
namespace {

void note_unmapped(Inquiry& inquiry, const Level& level, const std::vector<bool>& scenes) {
  Map<std::vector<std::int64_t>> by_type;
  for (const auto& [scene, types] : inquiry.survey.unmapped) {
    if (!scenes[level.world().content().scenes.find(scene).index()]) continue;
    for (const auto& [type, objects] : types)
      by_type[type].insert(by_type[type].end(), objects.begin(), objects.end());
  }
  for (auto& [type, objects] : by_type) {
    std::ranges::sort(objects);
    inquiry.reporter.add({.rule = Rule::undecided,
                          .severity = Severity::warning,
                          .message = fmt::format("{} of the unmapped type {} may open or bar a way",
                                                 counted(objects.size(), "object"), bare(type)),
                          .objects = objects,
                          .topic = type});
  }
}

void note_breaches(Inquiry& inquiry, const Level& level, const std::vector<bool>& scenes) {
  for (const ObjectHandle handle : inquiry.atlas.breached()) {
    const sim::Object& solid = inquiry.placed[handle];
    if (!scenes[solid.scene.index()]) continue;
    inquiry.reporter.add(
        {.rule = Rule::undecided,
         .severity = Severity::warning,
         .message = fmt::format(
             "the player starts scene {} partly inside object {}, and so can walk through it; {}",
             quote(level.world().content().scenes[solid.scene]), solid.id,
             inquiry.atlas.has_spawn(solid.scene) ? "move the spawn point clear of it"
                                                  : "add a spawn point"),
         .objects = {solid.id},
         .topic = "start"});
  }
}

// What the player must not lose, for every target to be reached: keys, and what leads to keys.
std::vector<Resource> needed_in(const Puzzle& puzzle, Budget& budget) {
  std::vector<Fact> goals;
  for (const Target& target : puzzle.targets) {
    if (!target.hopeless) goals.push_back(target.fact);
  }
  const Scope scope =
      scope_of(puzzle.net, puzzle.start, puzzle.certain, goals, Temper::solver, budget);
  std::vector<Resource> needed;
  for (std::size_t index = 0; index < scope.wanted.size(); ++index) {
    const ResourceHandle resource(index);
    if (scope.wanted[index] > 0 && !puzzle.net.is_place(resource))
      needed.push_back(puzzle.net[resource]);
  }
  std::ranges::sort(needed);
  return needed;
}

void note_thefts(Inquiry& inquiry, const std::vector<Resource>& needed) {
  for (const ScriptEffects& script : inquiry.survey.scripts) {
    Finding finding{.rule = Rule::undecided, .severity = Severity::warning, .topic = script.script};
    std::vector<std::string> names;
    for (const Resource& resource : needed) {
      if (!script.takes.has(resource)) continue;
      names.push_back(bare(resource.name));
      if (resource.kind == Resource::Kind::item) finding.items.push_back(resource.name);
    }
    if (names.empty()) continue;
    finding.message = fmt::format("script {} may take away {}, which the player needs to get on",
                                  bare(script.script), listed(std::move(names)));
    inquiry.reporter.add(std::move(finding));
  }
}

// The searches begin from the game as seed 0 has it.
void note_luck(Inquiry& inquiry, const Level& level, const std::vector<Resource>& needed) {
  const auto is_drawn_by_script = [](const auto& stream) {
    return stream.first == "script" || stream.first.starts_with("loot:");
  };
  if (std::ranges::none_of(level.world().state().memory.get().draws, is_drawn_by_script)) return;
  for (const ScriptEffects& script : inquiry.survey.scripts) {
    const auto may_give = [&](const Resource& resource) {
      return script.gives.has(resource) || !script.rolls.empty();
    };
    if (std::ranges::none_of(needed, may_give)) continue;
    inquiry.reporter.add({.rule = Rule::undecided,
                          .severity = Severity::warning,
                          .message = fmt::format("what script {} gives as the game begins may "
                                                 "depend on chance, and only seed 0 is checked",
                                                 bare(script.script)),
                          .topic = "luck " + script.script});
  }
}

// The searches assume that the player makes room before taking a pile.
void note_waste(Inquiry& inquiry, const Level& level, const std::vector<Resource>& needed) {
  const Inventory& inventory = inquiry.project.inventory();
  const Net& net = level.puzzle.net;
  for (const Resource& resource : needed) {
    if (resource.kind != Resource::Kind::item) continue;
    const ResourceHandle handle = net.find(resource);
    std::int64_t total = level.puzzle.start[handle];
    std::vector<std::int64_t> piles;
    for (const MoveHandle maker : net.makers_of(handle)) {
      const Move& move = net[maker];
      total = capped_sum(total, std::ranges::find(move.gains, handle, &Gain::resource)->count);
      if (move.kind == Move::Kind::take && level.world()[move.object].pile.count > 1)
        piles.push_back(level.world()[move.object].id);
    }
    const bool always_fits = !inventory.limit && inventory.capacity == 0 &&
                             inquiry.scales.room_for(resource.name, total) == total;
    if (piles.empty() || always_fits || total == kUnlimited) continue;
    inquiry.reporter.add({.rule = Rule::undecided,
                          .severity = Severity::warning,
                          .message = fmt::format("the player needs {} to get on, and wastes some "
                                                 "by taking a pile of it with too little room",
                                                 bare(resource.name)),
                          .objects = piles,
                          .items = {resource.name},
                          .topic = "waste"});
  }
}

}  // namespace

void find_undecided(Inquiry& inquiry, const Level& level, const std::vector<bool>& scenes) {
  note_unmapped(inquiry, level, scenes);
  note_breaches(inquiry, level, scenes);
  const bool wastes = inquiry.project.rules().pickup.overflow == Overflow::waste;
  if (inquiry.survey.scripts.empty() && !wastes) return;
  inquiry.search("what the player needs from scene " + quote(level.scene), [&](Budget& budget) {
    const std::vector<Resource> needed = needed_in(level.puzzle, budget);
    note_thefts(inquiry, needed);
    note_luck(inquiry, level, needed);
    if (wastes) note_waste(inquiry, level, needed);
  });
}

}  // namespace satchel::analysis
