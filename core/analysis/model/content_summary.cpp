#include "analysis/model/content_summary.h"

#include <unordered_set>

namespace satchel::analysis {
namespace {

class Summarizer {
 public:
  Summarizer(const Project& project, ContentSummary& summary)
      : project_(project), summary_(summary) {}

  void run() {
    summary_.drops = drops_of(project_);
    for (const auto& [table, drops] : summary_.drops) {
      summary_.loose_tables.insert(table);
      note_sources(drops.most);
    }
    note_sources(project_.inventory().start);
    project_.for_each<SceneObject>([&](const SceneObject& object) { note(object); });
    project_.for_each<Recipe>([&](const Recipe& recipe) {
      note_sources(recipe.outputs);
      note_sources(recipe.per_level);
      summary_.recipes.push_back(recipe);
    });
    project_.for_each<Script>([&](const Script& script) {
      const ScriptEffects& effects =
          summary_.scripts.emplace_back(ScriptEffects::of(script, project_));
      for (const std::string& table : effects.rolls) {
        if (summary_.drops.contains(table)) summary_.loose_tables.insert(table);
      }
      for (const Resource& given : effects.gives.named) sourced_.insert(given.name);
    });
    project_.for_each<Item>([&](const Item& item) { note(item); });
  }

 private:
  void note_sources(const Map<std::int64_t>& items) {
    for (const auto& item : items) sourced_.insert(item.first);
  }

  void note(const SceneObject& object) {
    if (object.pickup) sourced_.insert(object.pickup->item);
    if (object.pickup && object.pickup->state && project_.rules().shop.appraise)
      summary_.prices_vary = true;
    if (object.container) note_sources(object.container->items);
    if (object.shop) {
      note_sources(object.shop->prices);
      sourced_.insert(object.shop->stock.begin(), object.shop->stock.end());
    }
    if (object.loot && object.health) summary_.loose_tables.erase(*object.loot);
    if (object.unmapped) summary_.unmapped[object.scene][*object.unmapped].push_back(*object.id);
  }

  void note(const Item& item) {
    const Rules& rules = project_.rules();
    const std::optional<Limit>& limit = project_.inventory().limit;
    if (limit && item.properties.contains(limit->property)) summary_.limit_weighs_anything = true;

    // A currency's item stands for a balance, which trading can fill, so it needs no source.
    const bool has_source = sourced_.contains(item.id);
    if (!has_source && !item.currency) summary_.without_source.push_back(item.id);
    const auto gives_anything = [](const ScriptEffects& script) { return script.gives.everything; };
    if (!has_source && std::ranges::none_of(summary_.scripts, gives_anything)) return;

    summary_.by_category[item.category].push_back(item.id);
    if (item.buff && item.buff->magnet) summary_.magnets.push_back(item.id);
    const bool is_disguised = item.disguise && rules.appearances.contains(*item.disguise);
    if (is_disguised) summary_.disguised.push_back(item.id);
    const auto markup = item.adjusts.find("shop.markup");
    const bool is_discount = markup != item.adjusts.end() && markup->second < 0;
    if (is_discount) summary_.discounts.push_back(item.id);
    if (item.bag || (!rules.worn_take_room && (item.slot || item.charm)))
      summary_.bags_can_grow = true;
    const bool can_improve = item.unidentified || item.upgrade || item.enhance || item.growth;
    if (is_disguised || is_discount || (rules.shop.appraise && can_improve))
      summary_.prices_vary = true;
  }

  const Project& project_;
  ContentSummary& summary_;
  std::unordered_set<std::string> sourced_;
};

}  // namespace

ContentSummary::ContentSummary(const Project& project) { Summarizer(project, *this).run(); }

}  // namespace satchel::analysis
