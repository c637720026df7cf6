#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace satchel {

template <class T>
class Fields;

enum class ErrorCode : std::uint8_t {
  invalid,
  not_found,
  unknown_command,
  in_use,
  conflict,
  too_large,
  unauthorized,
  unavailable,
  usage,
  internal,
  bag_full,
  over_limit,
  not_owned,
  no_effect,
  cannot_afford,
  locked,
  blocked,
  cooldown,
  cursed,
  script_error,
};

constexpr auto names_of(ErrorCode /*tag*/) {
  return std::to_array<std::string_view>(
      {"invalid",   "not_found",    "unknown_command", "in_use",    "conflict",
       "too_large", "unauthorized", "unavailable",     "usage",     "internal",
       "bag_full",  "over_limit",   "not_owned",       "no_effect", "cannot_afford",
       "locked",    "blocked",      "cooldown",        "cursed",    "script_error"});
}

// One fault and its place: a JSON pointer into the request and, when it came from a file, where.
struct Problem {
  std::string path;
  std::string message;
  std::string file;
  std::int64_t line = 0;
  std::int64_t row = 0;
  std::string column;
  std::string clashes_with;  // A second pointer, where the fault is in two places together.
  std::string cell;          // In a workbook: Weapons!C14.
  std::string missing;       // What kind of thing it names that the project lacks, such as "item".

  // "items.csv:14:stack", or the pointer when there is no file.
  std::string place() const;

  static void describe(Fields<Problem>& fields);
};

using Problems = std::vector<Problem>;

// Every refusal in Satchel. Whoever throws one has changed nothing, or is rolled back.
struct Error : std::exception {
  ErrorCode code = ErrorCode::internal;
  std::string message;
  Problems problems;

  Error() = default;
  Error(ErrorCode why, std::string summary, Problems details = {});
  // The message is then the first problem, and a count of the rest.
  Error(ErrorCode why, Problems details);

  const char* what() const noexcept override { return message.c_str(); }

  static void describe(Fields<Error>& fields);
};

// The CLI's exit status: 1 for a refusal, 2 for wrong usage, and 3 for what cannot be reached.
int exit_status(ErrorCode code);

// A refusal with one problem, at a JSON pointer.
Error error_at(ErrorCode code, std::string path, std::string message);

// Throws the problems as one `invalid` error, if there are any.
void throw_if_any(Problems& problems);

// A JSON pointer kept as a chain on the stack, so it costs nothing until a problem needs it.
class Path {
 public:
  Path() = default;
  explicit Path(std::string_view key) : key_(key), step_(Step::key) {}
  Path(const Path& parent, std::string_view key) : parent_(&parent), key_(key), step_(Step::key) {}
  Path(const Path& parent, std::size_t index)
      : parent_(&parent), index_(index), step_(Step::index) {}

  std::string pointer() const;

 private:
  enum class Step : std::uint8_t { root, key, index };

  const Path* parent_ = nullptr;
  std::string_view key_;
  std::size_t index_ = 0;
  Step step_ = Step::root;
};

// The unescaped keys of a JSON pointer.
std::vector<std::string> split_pointer(std::string_view pointer);

}  // namespace satchel
