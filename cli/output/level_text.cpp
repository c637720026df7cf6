#include "cli/output/level_text.h"

#include <fmt/format.h>

#include "base/text/text.h"

namespace satchel::cli {
namespace {

std::vector<std::string> with_counts(const Map<std::int64_t>& counts) {
  std::vector<std::string> names;
  for (const auto& [name, count] : counts) names.push_back(fmt::format("{} ({})", name, count));
  return names;
}

void print_list(const Console& out, std::string_view heading, Tone tone,
                const std::vector<std::string>& entries, std::string_view separator = ", ") {
  if (entries.empty()) return;
  out.line(
      {{fmt::format("  {}: ", heading), tone}, {fmt::format("{}", fmt::join(entries, separator))}});
}

// Shortens a list of harmless things, so that it does not hide those that affect play.
std::vector<std::string> first_few(std::vector<std::string> entries) {
  constexpr std::size_t kMostListed = 12;
  if (entries.size() <= kMostListed) return entries;
  const std::size_t rest = entries.size() - kMostListed;
  entries.resize(kMostListed);
  entries.push_back(fmt::format("and {} more, which --format json lists", rest));
  return entries;
}

}  // namespace

void print_level(const Console& out, const importer::LevelReport& level) {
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
  print_list(out, "not used", Tone::faint, first_few(level.first_unused));
  print_list(out, "ignored", Tone::faint, first_few(with_counts(level.ignored)));
}

}  // namespace satchel::cli
