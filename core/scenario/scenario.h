#pragma once

#include <list>

#include "base/os/files.h"
#include "base/reflect/lazy.h"
#include "protocol/dispatch/command.h"

namespace satchel::scenario {

// A scenario file, or one that it includes.
struct ScenarioSource {
  fs::path path;
  Document document;

  // An `invalid` Error at the line of a value from this file.
  Error error(Value at, std::string message) const;
};

// The top level of a scenario file.
struct ScenarioFile {
  std::string name;
  std::string description;
  std::optional<std::string> skip;
  std::optional<std::string> project;
  std::vector<std::string> import;
  std::vector<std::string> include;
  std::vector<FreeValue> steps;

  static void describe(Fields<ScenarioFile>& fields);
};

// The options that a step may have beside its command.
struct StepOptions {
  std::optional<ErrorCode> error;
  bool dry_run = false;
  std::optional<std::int64_t> if_revision;

  static void describe(Fields<StepOptions>& fields);
};

// One command, and what must be true of its reply. An `expect` is a play.state with a result.
struct ScenarioStep : StepOptions {
  const ScenarioSource* source = nullptr;
  Value whole;
  const protocol::Command* command = nullptr;
  Value params;
  Value result;
  Value events;
  Value no_events;
  Value session;  // The session that an `expect` looks at.
  bool is_expect = false;

  bool checks_something() const {
    return error || result.exists() || events.exists() || no_events.exists();
  }
};

// A scenario with its includes read in, and its paths made relative to the working folder.
struct Scenario {
  std::string name;
  std::optional<std::string> skip;
  std::optional<fs::path> project;
  std::vector<fs::path> imports;
  std::vector<ScenarioStep> steps;
  std::list<ScenarioSource> sources;  // Its own file is the first.

  // A scenario must check something, unless it is run only to be measured, as in a sweep.
  enum class Checks : std::uint8_t { required, optional };

  // Parses a scenario. Throws an Error, with the file and line, if it is malformed.
  static Scenario read(const fs::path& path, std::string text, Checks checks = Checks::required);
};

}  // namespace satchel::scenario
