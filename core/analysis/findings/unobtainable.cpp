#include <fmt/format.h>

#include "analysis/findings/check_context.h"
#include "analysis/wording.h"
#include "base/text/text.h"

namespace satchel::analysis {
namespace {

void note_items(CheckContext& context) {
  const ContentSummary& summary = context.summary;
  const auto giver = std::ranges::find(
      summary.scripts, true, [](const ScriptEffects& script) { return script.gives.everything; });
  if (giver != summary.scripts.end() && !summary.without_source.empty()) {
    std::vector<std::string> names;
    for (const std::string& item : summary.without_source) names.push_back(bare(item));
    context.reporter.add({.rule = Rule::undecided,
                          .severity = Severity::warning,
                          .message = fmt::format("nothing gives {}, unless script {} does",
                                                 listed(std::move(names)), bare(giver->script)),
                          .items = summary.without_source});
    return;
  }
  for (const std::string& item : summary.without_source) {
    context.reporter.add(
        {.rule = Rule::unobtainable,
         .severity = Severity::warning,
         .message = fmt::format("{} has no source: no pickup, container, shop, loot table, recipe, "
                                "script or starting bag gives it",
                                bare(item)),
         .items = {item}});
  }
}

void note_recipe(CheckContext& context, const Recipe& recipe) {
  Finding finding{
      .rule = Rule::unobtainable, .severity = Severity::warning, .recipes = {recipe.id}};
  std::vector<std::string> lacking;
  for (const auto& input : recipe.inputs) {
    finding.items.push_back(input.first);
    if (std::ranges::binary_search(context.summary.without_source, input.first))
      lacking.push_back(bare(input.first));
  }
  for (const auto& output : recipe.outputs) {
    if (!recipe.inputs.contains(output.first)) finding.items.push_back(output.first);
  }
  const auto is_too_much = [&](const Map<std::int64_t>& load) {
    return context.capacity_probe.try_load(load) != CapacityProbe::LoadFit::fits;
  };
  std::string why = "no playthrough collects all of its inputs";
  if (!lacking.empty()) {
    why = "nothing gives " + listed(std::move(lacking));
  } else if (is_too_much(recipe.inputs)) {
    why = "its inputs do not fit in a bag together";
  } else if (is_too_much(recipe.outputs)) {
    why = "what it makes does not fit in a bag";
  }
  finding.message = fmt::format("recipe {} can never be made: {}", bare(recipe.id), why);
  context.reporter.add(std::move(finding));
}

void note_limit(CheckContext& context) {
  const std::optional<Limit>& limit = context.project.inventory().limit;
  if (!limit || context.summary.limit_weighs_anything) return;
  Suggestion suggestion(limit->property);
  context.project.for_each<Item>([&](const Item& item) {
    for (const auto& property : item.properties) suggestion.consider(property.first);
  });
  context.reporter.add({.rule = Rule::unused_limit,
                        .severity = Severity::warning,
                        .message = fmt::format("the inventory limit sums {}, which no item has{}",
                                               quote(limit->property), suggestion.hint())});
}

}  // namespace

void find_unobtainable(CheckContext& context, const std::set<std::string>& recipes_made) {
  note_items(context);
  for (const Recipe& recipe : context.summary.recipes) {
    if (!recipes_made.contains(recipe.id)) note_recipe(context, recipe);
  }
  note_limit(context);
}

}  // namespace satchel::analysis
