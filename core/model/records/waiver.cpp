#include "model/records/waiver.h"

#include "model/records/scene_object.h"

namespace satchel {

void Waiver::describe(Fields<Waiver>& fields) {
  fields.add("id", &Waiver::id, "A finding's id, or a name of your own")
      .required()
      .name(kWaivers.max_length);
  fields.add("rule", &Waiver::rule, "The rule whose findings it waives").required().name(32);
  fields.add("reason", &Waiver::reason, "Why they are accepted").required().name(1024);
  fields.add("objects", &Waiver::objects, "Only findings about these objects")
      .range(0, kMaxObjectId);
  fields.add("items", &Waiver::items, "Only findings about these items").refers_to(kItems).unique();
}

}  // namespace satchel
