#pragma once

#include "base/reflect/fields.h"

namespace satchel::experiment {

// How many times each value came up. Everything else is worked out from this, in the order of the
// values, so the figures do not depend on how the runs were shared out.
using Tallies = std::map<double, std::int64_t>;

struct Bin {
  double from = 0;
  double to = 0;  // Inclusive for whole numbers, and for the last bin.
  std::int64_t count = 0;

  static void describe(Fields<Bin>& fields);
};

struct Distribution {
  double mean = 0;
  double deviation = 0;
  double min = 0;
  double max = 0;
  Map<double> percentiles;
  std::vector<Bin> histogram;
  std::vector<double> distinct;
  std::vector<std::int64_t> counts;

  static constexpr auto kPercentiles = std::to_array<int>({5, 25, 50, 75, 95, 99});

  // The tallies must hold at least one value.
  static Distribution of(const Tallies& tallies);
  // Adds its values to others.
  void add_to(Tallies& tallies) const;
  double percentile(int percent) const;

  static void describe(Fields<Distribution>& fields);
};

}  // namespace satchel::experiment
