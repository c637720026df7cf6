#include "model/project/labels.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "model/edit/object_ids.h"

namespace satchel {

std::optional<std::string> describe_object(const Record& record) {
  if (record.key().front() != kObjects.tag) return std::nullopt;
  const auto object = unpack<SceneObject>(record);
  if (!object.name && !is_hashed_id(*object.id)) return std::nullopt;
  std::string text = object.name
                         ? quote(*object.name)
                         : fmt::format("at [{:g}, {:g}]", object.position.x, object.position.y);
  if (object.scene != kMainScene) text += " in scene " + quote(object.scene);
  return text;
}

std::string label_of(const Record& record) {
  const std::optional<std::string> description = describe_object(record);
  return label_of(record.key()) + (description ? " " + *description : "");
}

}  // namespace satchel
