#pragma once

#include <functional>

#include "conformance/adapter.h"
#include "conformance/edges.h"

namespace satchel::conformance {

struct SearchOptions {
  std::int64_t seed = 0;
  std::int64_t sequences = 1000;
  std::int64_t steps = 20;
  std::function<void(std::size_t done, std::size_t total)> on_progress;
};

// The first disagreement, after shrinking.
struct Counterexample {
  Trial trial;
  std::vector<Divergence> divergences;
  std::int64_t steps_at_first = 0;
  bool repeats = true;  // False if it did not happen again, and so was not shrunk.
};

// What was tried.
struct Coverage {
  std::int64_t sequences = 0;
  std::int64_t steps = 0;
  std::int64_t items = 0;
  std::int64_t all_items = 0;
  Map<std::int64_t> commands;
  Edges edges;
  Map<std::int64_t> left_out;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("sequences", &Coverage::sequences, "Played, up to the one that disagreed");
    fields.add("steps", &Coverage::steps, "In all of them");
    fields.add("items", &Coverage::items, "Different items that they used");
    fields.add("all_items", &Coverage::all_items, "In the project");
    fields.add("commands", &Coverage::commands, "Steps of each command");
    fields.add("edges", &Coverage::edges, "How often each was reached");
    fields.add("left_out", &Coverage::left_out, "Items that need a feature the adapter lacks");
  }
};

struct SearchResult {
  Coverage coverage;
  std::optional<Counterexample> counterexample;
};

// Plays generated sequences on both sides, up to the first disagreement. The same project, options
// and abilities give the same sequences. Throws `invalid` if they could not have found anything.
SearchResult search(const Project& project, Adapter& adapter, const SearchOptions& options);

}  // namespace satchel::conformance
