#include "experiment/distribution.h"

#include <fmt/format.h>

#include <cmath>

namespace satchel::experiment {
namespace {

constexpr double kMostBins = 20;

std::string key_of(int percent) { return fmt::format("p{}", percent); }

// Whole numbers get bins of a whole width, so that no bin covers more values than its neighbour.
std::vector<Bin> histogram_of(const Tallies& tallies) {
  const double min = tallies.begin()->first;
  const double range = tallies.rbegin()->first - min;
  const bool whole = std::ranges::all_of(
      tallies, [](const auto& tally) { return std::floor(tally.first) == tally.first; });
  if (range == 0) return {{min, min, tallies.begin()->second}};
  const double width = whole ? std::ceil((range + 1) / kMostBins) : range / kMostBins;
  std::vector<Bin> bins(
      static_cast<std::size_t>(std::min(std::floor(range / width) + 1, kMostBins)));
  for (std::size_t index = 0; index < bins.size(); ++index) {
    bins[index].from = min + static_cast<double>(index) * width;
    bins[index].to = bins[index].from + width - (whole ? 1 : 0);
  }
  for (const auto& [value, count] : tallies)
    bins[std::min(static_cast<std::size_t>((value - min) / width), bins.size() - 1)].count += count;
  return bins;
}

}  // namespace

Distribution Distribution::of(const Tallies& tallies) {
  Distribution all;
  std::int64_t runs = 0;
  double sum = 0;
  for (const auto& [value, count] : tallies) {
    all.distinct.push_back(value);
    all.counts.push_back(count);
    runs += count;
    sum += value * static_cast<double>(count);
  }
  all.min = all.distinct.front();
  all.max = all.distinct.back();
  all.mean = std::clamp(sum / static_cast<double>(runs), all.min, all.max);
  double squares = 0;
  for (const auto& [value, count] : tallies)
    squares += (value - all.mean) * (value - all.mean) * static_cast<double>(count);
  all.deviation = runs > 1 ? std::sqrt(squares / static_cast<double>(runs - 1)) : 0;

  // Percentiles use the nearest-rank method, so that each is a value that some run had.
  auto tally = tallies.begin();
  std::int64_t below = 0;
  for (const int percent : kPercentiles) {
    for (; (below + tally->second) * 100 < runs * percent; ++tally) below += tally->second;
    all.percentiles[key_of(percent)] = tally->first;
  }
  all.histogram = histogram_of(tallies);
  return all;
}

void Distribution::add_to(Tallies& tallies) const {
  for (std::size_t index = 0; index < std::min(distinct.size(), counts.size()); ++index)
    tallies[distinct[index]] += counts[index];
}

double Distribution::percentile(int percent) const { return percentiles.at(key_of(percent)); }

void Bin::describe(Fields<Bin>& fields) {
  fields.add("from", &Bin::from, "Inclusive");
  fields.add("to", &Bin::to, "Inclusive for whole numbers, and for the last bin");
  fields.add("count", &Bin::count, "Runs");
}

void Distribution::describe(Fields<Distribution>& fields) {
  fields.add("mean", &Distribution::mean, "Over all runs");
  fields.add("deviation", &Distribution::deviation, "The sample standard deviation");
  fields.add("min", &Distribution::min, "The least");
  fields.add("max", &Distribution::max, "The most");
  fields.add("percentiles", &Distribution::percentiles, "By nearest rank: p5, p50 and so on");
  fields.add("histogram", &Distribution::histogram, "At most 20 bins of equal width");
  fields.add("distinct", &Distribution::distinct, "Each value that came up, in order").any_count();
  fields.add("counts", &Distribution::counts, "How often each did").range(1, 1e15).any_count();
}

}  // namespace satchel::experiment
