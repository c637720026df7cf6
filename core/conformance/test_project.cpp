#include "conformance/test_project.h"

#include <fmt/format.h>

namespace satchel::conformance {
namespace {

constexpr std::int64_t kItemsOnABench = 100;
constexpr std::int64_t kMostItemsOnABench = 1000;
constexpr std::size_t kObjectsOfAKind = 2;

// Takes `count` elements, or all if there are no more than that, starting where the previous round
// stopped.
template <class T>
void deal(const std::vector<T>& all, std::size_t count, std::size_t round, std::vector<T>& hand) {
  count = std::min(count, all.size());
  for (std::size_t index = 0; index < count; ++index)
    hand.push_back(all[(round * count + index) % all.size()]);
}

void copy_with_items(const Record& record, const Project& from, Project& to) {
  to.put(record);
  from.visit_references(record, [&](const Domain& domain, const Path& /*path*/, std::string& name) {
    if (&domain == &kItems && !to.defines(kItems, name))
      copy_with_items(*from.find_record(key_for(kItems, name)), from, to);
  });
}

}  // namespace

Project excerpt(const Project& project, const std::vector<std::string>& items,
                const std::vector<SceneObject>& objects) {
  Project part;
  copy_with_items(pack(project.inventory()), project, part);
  copy_with_items(pack(project.rules()), project, part);
  for (const std::string& id : items)
    copy_with_items(*project.find_record(key_for(kItems, id)), project, part);
  for (const SceneObject& object : objects) copy_with_items(pack(object), project, part);
  return part;
}

TestProjects::TestProjects(const Project& project, const Abilities& abilities) : project_(project) {
  project.for_each<Item>([&](const Item& item) {
    if (const std::optional<Feature> lacking = abilities.lacks(item, project.rules())) {
      ++left_out_[std::string(name_of(*lacking))];
    } else {
      items_.push_back(item.id);
    }
  });
  if (items_.empty()) {
    throw Error(ErrorCode::invalid,
                left_out_.empty()
                    ? "the project has no items to try; `satchel import` brings some in"
                    : fmt::format("every item needs a feature that the adapter does not list: {}",
                                  encode(left_out_)));
  }

  const bool trades = abilities.has("play.buy") || abilities.has("play.sell");
  project.for_each<SceneObject>([&](const SceneObject& object) {
    SceneObject copy{.id = object.id};
    if (trades) copy.shop = object.shop;
    if (abilities.has(Feature::container)) copy.container = object.container;
    if (copy.shop) {
      shops_.push_back(std::move(copy));
    } else if (copy.container) {
      containers_.push_back(std::move(copy));
    }
  });
  makes_shop_ = trades && shops_.empty() && abilities.has(kProjectCommand);
}

TestProject TestProjects::for_round(std::size_t round) const {
  // Where the capacity counts different items, it takes one more than that to overfill the bag.
  const std::int64_t items =
      std::clamp(project_.inventory().capacity + 1, kItemsOnABench, kMostItemsOnABench);
  TestProject test_project;
  deal(items_, items, round, test_project.items);
  deal(shops_, kObjectsOfAKind, round, test_project.objects);
  deal(containers_, kObjectsOfAKind, round, test_project.objects);
  if (makes_shop_) test_project.objects.push_back(shop_for(test_project.items));
  test_project.project = excerpt(project_, test_project.items, test_project.objects);
  return test_project;
}

// Makes a shop for a project that has none. It sells everything at its value.
SceneObject TestProjects::shop_for(const std::vector<std::string>& items) const {
  SceneObject stall{.id = 1, .shop = Shop()};
  while (project_.find_record(object_key(*stall.id)) != nullptr) ++*stall.id;
  for (const std::string& id : items) {
    const Item item = *project_.find<Item>(id);
    if (!item.currency) stall.shop->prices[id] = std::max<std::int64_t>(item.value, 1);
  }
  return stall;
}

}  // namespace satchel::conformance
