#include "cli/level_text.h"

#include <fmt/format.h>

#include "base/text.h"

namespace satchel::cli {

void print_level(const Console& out, const LevelReport& level) {
  std::vector<std::string> counts;
  for (const auto& [noun, count] : level.counts) counts.push_back(counted(count, noun));
  out.line({{level.file, Tone::strong},
            {fmt::format(", {}", level.level)},
            {" → ", Tone::faint},
            {"scene " + level.scene, Tone::key},
            {fmt::format(
                ": {}", counts.empty() ? "nothing" : fmt::format("{}", fmt::join(counts, ", ")))}});
  if (!level.wall_layers.empty())
    out.line(fmt::format("  walls from {}", fmt::join(level.wall_layers, ", ")));
  std::vector<std::string> unmapped;
  for (const auto& [type, count] : level.unmapped)
    unmapped.push_back(fmt::format("{} ({})", type, count));
  if (!unmapped.empty())
    out.line({{"  unmapped: ", Tone::notice}, {fmt::format("{}", fmt::join(unmapped, ", "))}});
}

}  // namespace satchel::cli
