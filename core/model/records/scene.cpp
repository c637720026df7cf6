#include "model/records/scene.h"

namespace satchel {

void Scene::describe(Fields<Scene>& fields) {
  fields.add("id", &Scene::id, "The name that objects and exits give")
      .required()
      .name(kScenes.max_length);
  fields.add("title", &Scene::title, "What people call it");
}

}  // namespace satchel
