#include <fmt/format.h>

#include "analysis/rules/inquiry.h"
#include "analysis/wording.h"
#include "base/text/text.h"

namespace satchel::analysis {
namespace {

void note_items(Inquiry& inquiry) {
  const Survey& survey = inquiry.survey;
  const auto giver = std::ranges::find(
      survey.scripts, true, [](const ScriptEffects& script) { return script.gives.everything; });
  if (giver != survey.scripts.end() && !survey.without_source.empty()) {
    std::vector<std::string> names;
    for (const std::string& item : survey.without_source) names.push_back(bare(item));
    inquiry.reporter.add({.rule = Rule::undecided,
                          .severity = Severity::warning,
                          .message = fmt::format("nothing gives {}, unless script {} does",
                                                 listed(std::move(names)), bare(giver->script)),
                          .items = survey.without_source});
    return;
  }
  for (const std::string& item : survey.without_source) {
    inquiry.reporter.add(
        {.rule = Rule::unobtainable,
         .severity = Severity::warning,
         .message = fmt::format("{} has no source: no pickup, container, shop, loot table, recipe, "
                                "script or starting bag gives it",
                                bare(item)),
         .items = {item}});
  }
}

void note_recipe(Inquiry& inquiry, const Recipe& recipe) {
  Finding finding{
      .rule = Rule::unobtainable, .severity = Severity::warning, .recipes = {recipe.id}};
  std::vector<std::string> lacking;
  for (const auto& input : recipe.inputs) {
    finding.items.push_back(input.first);
    if (std::ranges::binary_search(inquiry.survey.without_source, input.first))
      lacking.push_back(bare(input.first));
  }
  for (const auto& output : recipe.outputs) {
    if (!recipe.inputs.contains(output.first)) finding.items.push_back(output.first);
  }
  const auto is_too_much = [&](const Map<std::int64_t>& load) {
    return inquiry.scales.weigh(load) != Scales::Verdict::fits;
  };
  const std::string why = !lacking.empty() ? "nothing gives " + listed(std::move(lacking))
                          : is_too_much(recipe.inputs)  ? "its inputs do not fit in a bag together"
                          : is_too_much(recipe.outputs) ? "what it makes does not fit in a bag"
                                                        : "no play gets all that it takes";
  finding.message = fmt::format("recipe {} can never be made: {}", bare(recipe.id), why);
  inquiry.reporter.add(std::move(finding));
}

void note_limit(Inquiry& inquiry) {
  const std::optional<Limit>& limit = inquiry.project.inventory().limit;
  if (!limit || inquiry.survey.limit_weighs_anything) return;
  Suggestion suggestion(limit->property);
  inquiry.project.for_each<Item>([&](const Item& item) {
    for (const auto& property : item.properties) suggestion.consider(property.first);
  });
  inquiry.reporter.add({.rule = Rule::unused_limit,
                        .severity = Severity::warning,
                        .message = fmt::format("the inventory limit sums {}, which no item has{}",
                                               quote(limit->property), suggestion.hint())});
}

}  // namespace

void find_unobtainable(Inquiry& inquiry, const std::set<std::string>& recipes_made) {
  note_items(inquiry);
  for (const Recipe& recipe : inquiry.survey.recipes) {
    if (!recipes_made.contains(recipe.id)) note_recipe(inquiry, recipe);
  }
  note_limit(inquiry);
}

}  // namespace satchel::analysis
