#pragma once

#include <functional>

#include "conformance/reference_game.h"

namespace satchel::conformance {

// Plays a trial again, and returns it cut off at its first disagreement, if it has one.
using Retry = std::function<std::optional<Trial>(const Trial&)>;

// Makes a trial smaller for as long as it still disagrees: fewer steps, plainer steps, lower
// counts. With `may_edit`, the project is cut down too, so that a bag of 40 slots need not take 40
// steps.
Trial shrink(Trial trial, const Retry& retry, bool may_edit);

}  // namespace satchel::conformance
