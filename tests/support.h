#pragma once

#include <gtest/gtest.h>

#include "base/random.h"
#include "protocol/dispatch/client.h"

namespace satchel::testing {

// A folder that is deleted with all that it holds.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  fs::path operator/(std::string_view name) const { return path_ / name; }
  fs::path write(std::string_view name, std::string_view content) const;

 private:
  fs::path path_;
};

// A project to send commands to, with params as JSON text.
class Driver : public protocol::LocalClient {
 public:
  explicit Driver(std::unique_ptr<store::Storage> storage = store::memory_storage(Project()))
      : protocol::LocalClient(std::move(storage)) {}

  protocol::Reply attempt(std::string_view command, std::string_view params = "{}");
  // The JSON at a pointer into the result. Throws the error of a refusal.
  std::string call(std::string_view command, std::string_view params = "{}",
                   std::string_view pointer = {});

  std::string hash() { return snapshot().hash().hex(); }
};

// Seeded choices for property tests.
class Dice {
 public:
  explicit Dice(std::int64_t seed) : stream_(seed, "test", draws_) {}

  std::int64_t between(std::int64_t low, std::int64_t high) { return stream_.between(low, high); }
  bool one_in(std::int64_t odds) { return between(1, odds) == 1; }
  std::string_view pick(std::initializer_list<std::string_view> options) {
    return *(options.begin() + between(0, std::ssize(options) - 1));
  }
  // Replaces each <a|b|c> with one of its options, and each <1..9> with a number in that range.
  std::string fill(std::string_view pattern);

 private:
  std::int64_t draws_ = 0;
  RandomStream stream_;
};

// The Error that `action` throws. Fails the test if it throws none.
Error error_of(const std::function<void()>& action);

::testing::AssertionResult contains(std::string_view text, std::string_view part);

}  // namespace satchel::testing
