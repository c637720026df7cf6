#pragma once

#include "base/json/value.h"
#include "cli/output/console.h"

// A game in text. A frame is the result of play.view.
namespace satchel::cli {

// How far from the actor the map reaches, in units.
inline constexpr int kMapRadius = 14;

// The events of a play command, and whatever else its result says.
std::vector<Line> outcome_lines(Value result);
// From above, with y downwards, and what is nearest listed beside it.
std::vector<Line> text_map(Value frame);
// tick 40  at 2, 0  health 100  7 gold  > Pick up Apple
Line status_line(Value frame);
std::vector<Line> bag_lines(Value frame);
// What an open container holds, or else what a shop in reach sells.
std::vector<Line> offer_lines(Value frame);

}  // namespace satchel::cli
