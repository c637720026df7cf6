#pragma once

#include "conformance/comparison.h"
#include "model/project/project.h"

namespace satchel::conformance {

// A feature that changes how items are carried. Items that use it are left out of tests unless the
// adapter says that it supports it.
enum class Feature : std::uint8_t {
  currency,
  charm,
  bag,
  charges,
  growth,
  thrown,
  disguise,
  unidentified,
  adjusts,
  instant,
  level,
  container,
};

constexpr auto names_of(Feature /*tag*/) {
  return std::to_array<std::string_view>({"currency", "charm", "bag", "charges", "growth", "thrown",
                                          "disguise", "unidentified", "adjusts", "instant", "level",
                                          "container"});
}

inline constexpr std::string_view kHelloCommand = "adapter.hello";
inline constexpr std::string_view kProjectCommand = "adapter.project";

// The adapter's first reply, which lists what it supports.
struct Hello {
  std::vector<std::string> commands;
  std::vector<std::string> state;
  std::vector<Feature> features;

  static void describe(Fields<Hello>& fields);
};

class Abilities {
 public:
  // Throws `invalid` for a command or a state key that Satchel has not got.
  explicit Abilities(Hello hello);

  const Hello& hello() const { return hello_; }
  const Selection& state() const { return state_; }
  // The params of a play.state that gives no more than is compared.
  const Document& state_params() const { return state_params_; }

  bool has(std::string_view command) const;
  bool has(Feature feature) const;
  // A feature of this item that the adapter lacks, if there is one.
  std::optional<Feature> lacks(const Item& item, const Rules& rules) const;

 private:
  Hello hello_;
  Selection state_;
  Document state_params_;
};

}  // namespace satchel::conformance
