#pragma once

#include "base/reflect/fields.h"
#include "model/records/domains.h"

namespace satchel {

// What a project says about a scene as a whole. A scene needs no record: it exists as soon as an
// object is in it.
struct Scene {
  static constexpr const Domain& kDomain = kScenes;

  std::string id;
  std::string title;

  static void describe(Fields<Scene>& fields);
};

}  // namespace satchel
