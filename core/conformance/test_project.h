#pragma once

#include "conformance/abilities.h"

namespace satchel::conformance {

// What generated sequences are played on: the project's own items, limits and rules, without the
// level or the scripts. A few of its shops and containers stand where the player does.
struct TestProject {
  Project project;
  std::vector<std::string> items;  // Those that sequences may use.
  std::vector<SceneObject> objects;
};

// Splits a large item table over many test projects, so that an adapter is never sent all of it.
class TestProjects {
 public:
  // Throws `invalid` if the project has no item that the adapter could hold.
  TestProjects(const Project& project, const Abilities& abilities);

  // Each round has the next items and objects, and the first come again after the last.
  TestProject for_round(std::size_t round) const;
  // How many items need each feature that the adapter lacks.
  const Map<std::int64_t>& left_out() const { return left_out_; }

 private:
  SceneObject shop_for(const std::vector<std::string>& items) const;

  const Project project_;
  bool makes_shop_ = false;
  std::vector<std::string> items_;
  std::vector<SceneObject> shops_;
  std::vector<SceneObject> containers_;
  Map<std::int64_t> left_out_;
};

// The project's settings with only these items and objects, and the items that any of them name.
Project excerpt(const Project& project, const std::vector<std::string>& items,
                const std::vector<SceneObject>& objects);

}  // namespace satchel::conformance
