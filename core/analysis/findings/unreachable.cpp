#include <fmt/format.h>

#include <iterator>

#include "analysis/findings/check_context.h"
#include "analysis/findings/diagnosis.h"
#include "analysis/geometry/scenes.h"
#include "analysis/search/net_search.h"
#include "analysis/wording.h"
#include "base/text/text.h"

namespace satchel::analysis {
namespace {

// Everything that one cause puts out of reach. It becomes one finding.
struct UnreachableGroup {
  // Objects whose content cannot be taken, wherever they lie.
  std::set<ObjectHandle> untaken;
  std::set<ObjectHandle> doors;   // The doors that cannot be opened.
  std::set<ObjectHandle> beyond;  // The targets that cannot be reached.
  Doubts doubts;
};

class UnreachableGroups {
 public:
  UnreachableGroups(const CheckedLevel& level, Budget& budget)
      : level_(level), model_(level.model), budget_(budget) {}

  void add_ruled_out(const CheckTarget& target) {
    groups_[{*target.ruled_out, {}}].untaken.insert(target.object);
  }

  // With doubts, the target may yet be reachable, and the reason says why that is not certain.
  void add(const CheckTarget& target, const Doubts& doubts) {
    std::optional<Diagnosis>& diagnosis = doubts.empty() ? optimistic_ : certain_;
    if (!diagnosis)
      diagnosis.emplace(world(), model_, doubts.empty() ? model_.optimistic : model_.certain,
                        budget_);
    const TransitionHandle blocker = diagnosis->blocker_of(target.fact);
    const Reason reason = blocker ? diagnosis->reason_for(blocker) : no_way_to(target.object);
    UnreachableGroup& group = groups_[{reason, doubts.key}];
    group.doubts = doubts;
    group.beyond.insert(target.object);
    if (blocker && model_.net[blocker].kind == Transition::Kind::clear)
      group.doors.insert(model_.net[blocker].object);
  }

  void report(Reporter& reporter) const {
    for (const auto& [key, group] : groups_) reporter.add(finding_of(key.first, group));
  }

 private:
  const World& world() const { return level_.world(); }
  std::string scene_of(ObjectHandle object) const {
    return "scene " + quote(world().content().scenes[world()[object].scene]);
  }

  Reason no_way_to(ObjectHandle object) {
    if (linked_.empty()) linked_ = scenes_linked_from(world(), level_.home);
    if (!linked_[world()[object].scene.index()]) return {"no exit leads to " + scene_of(object)};
    return {"walls block every path"};
  }

  // Words what cannot be reached: doors, then exits, then the rest. Objects in other scenes are
  // only counted.
  std::string out_of_reach(const UnreachableGroup& group) const {
    std::vector<ObjectHandle> objects(group.doors.begin(), group.doors.end());
    std::ranges::copy_if(group.beyond, std::back_inserter(objects),
                         [&](ObjectHandle object) { return !group.doors.contains(object); });
    std::stable_partition(objects.begin() + std::ssize(group.doors), objects.end(),
                          [&](ObjectHandle object) { return parts_of(world(), object).exit; });
    const auto at_home = std::ranges::find(
        objects, level_.home, [&](ObjectHandle object) { return world()[object].scene; });
    const ObjectHandle first = at_home != objects.end() ? *at_home : objects.front();
    const auto is_here = [&](ObjectHandle object) {
      return world()[object].scene == world()[first].scene;
    };
    const bool has_one_exit =
        std::ranges::count_if(exits_of(world()), is_here) == 1 && at_home != objects.end();

    std::vector<ObjectHandle> here;
    Map<std::size_t> further;
    for (const ObjectHandle object : objects) {
      if (is_here(object)) {
        here.push_back(object);
      } else {
        ++further[scene_of(object)];
      }
    }
    const std::string names = listed_labels(here, [&](ObjectHandle object) -> std::string {
      const SceneObject& parts = parts_of(world(), object);
      const bool is_unnamed = parts.name.value_or("exit") == "exit";
      if (has_one_exit && parts.exit && is_unnamed) return "the exit";
      return label_without_scene(world(), object);
    });
    std::vector<std::string> others;
    for (const auto& [scene, count] : further)
      others.push_back(fmt::format("{} in {}", counted(count, "object"), scene));
    return fmt::format("{}{} cannot be reached{}", names, scene_suffix(world(), first),
                       others.empty() ? "" : "; nor can " + listed(std::move(others)));
  }

  std::string labels_of(const std::set<ObjectHandle>& objects) const {
    return listed_labels(std::vector(objects.begin(), objects.end()),
                         [&](ObjectHandle object) { return label_of(world(), object); });
  }

  Finding finding_of(const Reason& reason, const UnreachableGroup& group) const {
    std::string effect = reason.consequence;
    if (group.beyond.empty()) {
      effect += fmt::format(" ({})", labels_of(group.untaken));
    } else {
      effect += (effect.empty() ? "" : ", so ") + out_of_reach(group);
    }
    const bool is_certain = group.doubts.empty();
    if (!is_certain) effect += ", unless " + group.doubts.text;

    Finding finding{.rule = is_certain ? Rule::unreachable : Rule::undecided,
                    .severity = is_certain ? Severity::error : Severity::warning,
                    .message = fmt::format("{}, so {}", reason.cause, effect)};
    std::set<ObjectHandle> objects = group.untaken;
    objects.insert(group.doors.begin(), group.doors.end());
    objects.insert(group.beyond.begin(), group.beyond.end());
    std::set<std::string> items;
    for (const ObjectHandle object : objects) {
      finding.objects.push_back(world()[object].id);
      if (const sim::ItemHandle item = world()[object].pile.item) items.insert(world()[item].id);
      if (group.doors.contains(object) && parts_of(world(), object).door)
        items.insert(parts_of(world(), object).door->key.value_or(reason.item));
    }
    items.erase("");
    items.erase(reason.item);
    if (!reason.item.empty()) finding.items.push_back(reason.item);
    finding.items.insert(finding.items.end(), items.begin(), items.end());
    if (!reason.item.empty() && !reason.consequence.empty()) finding.effect = std::move(effect);
    return finding;
  }

  const CheckedLevel& level_;
  const GameModel& model_;
  Budget& budget_;
  std::optional<Diagnosis> certain_;
  std::optional<Diagnosis> optimistic_;
  std::vector<bool> linked_;
  std::map<std::pair<Reason, std::string>, UnreachableGroup> groups_;
};

// Takes out the targets that some play reaches.
void drop_reached(std::vector<CheckTarget>& targets, const GameModel& model,
                  const TransitionSet& transitions, Budget& budget) {
  std::vector<Fact> facts;
  facts.reserve(targets.size());
  for (const CheckTarget& target : targets) facts.push_back(target.fact);
  const Flags<Fact> reached =
      NetSearch(model.net, transitions, budget).reachable(model.start, facts);
  std::erase_if(targets, [&](const CheckTarget& target) { return reached[target.fact]; });
}

// Returns what reaching each target takes for granted. That is empty for a target that no play
// reaches, even with every doubt in the player's favour.
std::map<Fact, Doubts> doubts_about(const std::vector<CheckTarget>& unsure,
                                    const CheckedLevel& level, Budget& budget) {
  const GameModel& model = level.model;
  std::map<Fact, Doubts> doubts;
  if (model.optimistic.size() == model.certain.size()) return doubts;
  std::vector<CheckTarget> lost = unsure;
  drop_reached(lost, model, model.optimistic, budget);
  for (const CheckTarget& target : lost) doubts[target.fact] = {};

  // One sequence usually reaches many targets, so it is reused for as long as it does.
  const NetSearch search(model.net, model.optimistic, budget);
  FiringSequence sequence;
  Marking end = model.start;
  for (const CheckTarget& target : unsure) {
    if (doubts.contains(target.fact)) continue;
    if (!end[target.fact]) {
      sequence = search.sequence_to(model.start, target.fact).value();
      end = marking_after(model.net, model.start, sequence);
    }
    budget.spend(sequence.size());
    doubts[target.fact] = doubts_on(level.world(), model, sequence, target.fact);
  }
  return doubts;
}

}  // namespace

void find_unreachable(CheckContext& context, const CheckedLevel& level,
                      const std::vector<bool>& scenes) {
  context.search("what cannot be reached from scene " + quote(level.scene), [&](Budget& budget) {
    UnreachableGroups groups(level, budget);
    std::vector<CheckTarget> unsure;
    for (const CheckTarget& target : level.model.targets) {
      if (!scenes[level.world()[target.object].scene.index()]) continue;
      if (target.ruled_out) {
        groups.add_ruled_out(target);
      } else {
        unsure.push_back(target);
      }
    }
    drop_reached(unsure, level.model, level.model.certain, budget);
    std::map<Fact, Doubts> doubts = doubts_about(unsure, level, budget);
    for (const CheckTarget& target : unsure) groups.add(target, doubts[target.fact]);
    groups.report(context.reporter);
  });
}

}  // namespace satchel::analysis
