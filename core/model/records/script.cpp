#include "model/records/script.h"

namespace satchel {

void Script::describe(Fields<Script>& fields) {
  fields.add("name", &Script::id, "Scripts run in the order of their names")
      .required()
      .name(kScripts.max_length);
  fields.add("source", &Script::source, "Lua 5.4").required().max_length(1'000'000);
}

}  // namespace satchel
