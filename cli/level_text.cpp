#include "cli/level_text.h"

#include <fmt/format.h>

#include "base/text.h"

namespace satchel::cli {
namespace {

std::vector<std::string> with_counts(const Map<std::int64_t>& counts) {
  std::vector<std::string> names;
  for (const auto& [name, count] : counts) names.push_back(fmt::format("{} ({})", name, count));
  return names;
}

// A game has hundreds of levels, so each list gets one line, and the JSON report has the rest.
void print_list(const Console& out, std::string_view heading, Tone tone,
                std::span<const std::string> names, std::string_view separator = ", ") {
  constexpr std::size_t kMostListed = 8;
  if (names.empty()) return;
  const std::size_t shown = std::min(names.size(), kMostListed);
  std::string text = fmt::format("{}", fmt::join(names.first(shown), separator));
  if (shown < names.size())
    text +=
        fmt::format("{}and {} more, which --format json lists", separator, names.size() - shown);
  out.line({{fmt::format("  {}: ", heading), tone}, {text}});
}

}  // namespace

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
  print_list(out, "unmapped", Tone::notice, with_counts(level.unmapped));
  print_list(out, "guessed", Tone::notice, level.guesses, "; ");
  print_list(out, "not used", Tone::faint, level.first_unused);
  print_list(out, "ignored", Tone::faint, with_counts(level.ignored));
}

}  // namespace satchel::cli
