#pragma once

#include "experiment/gameplay.h"

// An effect and its causes in one sentence, such as "items.xlsx row 14: vault_key now weighs 40, so
// it cannot be carried, so door 9 and the exit cannot be reached".
namespace satchel::experiment {

std::string sentence_for(const FindingEffect& effect);
std::string sentence_for(const ScenarioEffect& effect);

}  // namespace satchel::experiment
