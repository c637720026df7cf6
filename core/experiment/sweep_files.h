#pragma once

#include "experiment/sweep.h"

// A sweep's result for other programs.
namespace satchel::experiment {

// One row for each bin of each value of each case, with the figures of its case and value repeated.
std::string sweep_csv(const SweepResult& sweep);

// The pass rates, and a histogram for each value of each case.
std::string sweep_svg(const SweepResult& sweep);

// "item.sword.value=10, rules.player.health=50", or nothing if no field is varied.
std::string label_of(const SweepCase& which);
// "3", or "10–14".
std::string label_of(const Bin& bin);
// To six figures.
std::string rounded(double number);

}  // namespace satchel::experiment
