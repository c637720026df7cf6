#pragma once

#include "base/reflect/free_value.h"
#include "protocol/dispatch/client.h"

namespace satchel::experiment {

// One field of one record, and the values to try in it.
struct Variation {
  std::string field;  // item.sword.value, loot.crab.entries.0.weight, rules.player.health
  std::vector<FreeValue> values;

  // From FIELD=A,B,C or FIELD=FROM..TO or FIELD=FROM..TO:STEP. Throws `usage`.
  static Variation parse(std::string_view text);
};

// Sets such a field through the command that edits its record. Throws if there is no such field, or
// the value is wrong for it.
void set_field(protocol::Client& client, std::string_view field, const FreeValue& value);

}  // namespace satchel::experiment
