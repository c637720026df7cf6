#include "scenario/scenario.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "base/json/locator.h"
#include "base/text/text.h"
#include "formats/yaml.h"

namespace satchel::scenario {
namespace {

constexpr std::size_t kMaxIncludes = 1000;
constexpr auto kStepKeys =
    std::to_array<std::string_view>({"expect", "include", "result", "events", "no_events", "error",
                                     "session", "dry_run", "if_revision"});

template <class T>
T decode_in(const ScenarioSource& source, Value value) {
  try {
    return decode<T>(value);
  } catch (const Error& error) {
    throw Locator(source.document, source.path.string()).place(error, value);
  }
}

const protocol::Command& command_named(const ScenarioSource& source, Value at,
                                       std::string_view name) {
  const auto found = std::ranges::find(protocol::all_commands(), name, &protocol::Command::name);
  if (found != protocol::all_commands().end()) return *found;
  Suggestion suggestion(name);
  for (const protocol::Command& command : protocol::all_commands())
    suggestion.consider(command.name);
  for (const std::string_view key : kStepKeys) suggestion.consider(key);
  throw source.error(
      at, fmt::format("{} is not a command or a key of a step{}", quote(name), suggestion.hint()));
}

void read_command(const ScenarioSource& source, Value member, ScenarioStep& step) {
  const bool is_expect = member.key() == "expect";
  const protocol::Command& command =
      command_named(source, member, is_expect ? "play.state" : member.key());
  if (step.command != nullptr) {
    throw source.error(member,
                       fmt::format("a step has one command or one expect; start {} with a dash",
                                   quote(member.key())));
  }
  if (!member.is_map() && (is_expect || !member.is_null())) {
    throw source.error(member, fmt::format("{} takes a map, not {}", member.key(), member.brief()));
  }
  step.command = &command;
  step.is_expect = is_expect;
  (is_expect ? step.result : step.params) = member;
}

void check_combination(const ScenarioSource& source, const ScenarioStep& step) {
  const Value whole = step.whole;
  if (step.command == nullptr)
    throw source.error(whole,
                       "this step has no command; remove the dash to join it to the one above");
  if (step.is_expect && whole.size() > (step.session.exists() ? 2 : 1)) {
    throw source.error(whole, "only session can stand beside expect");
  }
  if (!step.is_expect && step.session.exists())
    throw source.error(step.session, "session goes in the command's params");
  if (whole["error"].exists() && !step.error)
    throw source.error(whole["error"], "error needs the code to expect");
  if (step.error && (step.result.exists() || step.events.exists() || step.no_events.exists())) {
    throw source.error(whole, "a refused command has no result or events to check");
  }
  for (const Value events : {step.events, step.no_events}) {
    if (!events.exists()) continue;
    if (step.command->result().outline.field("events") == nullptr) {
      throw source.error(events, fmt::format("{} has no events to check", step.command->name));
    }
    if (!events.is_list() || events.size() == 0) {
      throw source.error(
          events, fmt::format("{} must list at least one event, or it cannot fail", events.key()));
    }
    if (step.params["events"].text() == "false")
      throw source.error(events, "with events: false there are none to check");
  }
}

ScenarioStep read_step(const ScenarioSource& source, Value whole) {
  if (whole.is_text()) return {{}, &source, whole, &command_named(source, whole, whole.text())};
  if (!whole.is_map())
    throw source.error(whole, "a step is a map, such as `play.start: {}`, not " + whole.brief());
  ScenarioStep step{{},
                    &source,
                    whole,
                    nullptr,
                    {},
                    whole["result"],
                    whole["events"],
                    whole["no_events"],
                    whole["session"]};
  Document options;
  options.open(Value::Kind::map, {}, whole.offset());
  for (const Value member : whole) {
    if (type_of<StepOptions>().outline.field(member.key()) != nullptr) {
      options.add(member.key(), member);
    } else if (member.key() == "expect" || std::ranges::count(kStepKeys, member.key()) == 0) {
      read_command(source, member, step);
    } else if (member.key() == "include") {
      throw source.error(member, "include is a step by itself");
    }
  }
  options.close();
  static_cast<StepOptions&>(step) = decode_in<StepOptions>(source, options.root());
  check_combination(source, step);
  return step;
}

class ScenarioReader {
 public:
  explicit ScenarioReader(Scenario& scenario) : scenario_(scenario) {}

  ScenarioFile add_file(const fs::path& path, std::string text) {
    const bool is_json = lowercase(path.extension().string()) == ".json";
    const ScenarioSource& source = scenario_.sources.emplace_back(ScenarioSource{
        path, naming_file(path.string(), [&] {
          return is_json ? parse_json(std::move(text)) : formats::parse_yaml(std::move(text));
        })});
    const Value root = source.document.root();
    if (!root.is_map())
      throw source.error(root, "a scenario is a map with steps, not " + root.brief());
    auto file = decode_in<ScenarioFile>(source, root);
    if (!scenario_.project && file.project) scenario_.project = beside(source, *file.project);

    open_.push_back(resolve(path));
    for (const Value name : root["include"]) include(source, name);
    for (const std::string& table : file.import) scenario_.imports.push_back(beside(source, table));
    for (const Value step : root["steps"]) {
      if (step.size() == 1 && step["include"].exists()) {
        include(source, step["include"]);
      } else {
        scenario_.steps.push_back(read_step(source, step));
      }
    }
    open_.pop_back();
    return file;
  }

 private:
  static fs::path beside(const ScenarioSource& source, std::string_view relative) {
    return (source.path.parent_path() / relative).lexically_normal();
  }

  void include(const ScenarioSource& from, Value name) {
    if (!name.is_text()) throw from.error(name, "include takes a file's name, not " + name.brief());
    const fs::path path = beside(from, name.text());
    if (std::ranges::count(open_, resolve(path)) != 0)
      throw from.error(name, fmt::format("{} includes itself", quote(name.text())));
    if (scenario_.sources.size() > kMaxIncludes)
      throw from.error(name, "a scenario has at most " + counted(kMaxIncludes, "include"));
    std::string text;
    try {
      text = read_file(path);
    } catch (const Error& error) {
      throw from.error(name, error.message);
    }
    add_file(path, std::move(text));
  }

  Scenario& scenario_;
  std::vector<fs::path> open_;
};

}  // namespace

Error ScenarioSource::error(Value at, std::string message) const {
  return {ErrorCode::invalid, Problems{{.message = std::move(message),
                                        .file = repair_utf8(path.string()),
                                        .line = document.line_at(at.offset())}}};
}

void ScenarioFile::describe(Fields<ScenarioFile>& fields) {
  fields.add("name", &ScenarioFile::name, "Shown in reports; the file's name if left out");
  fields.add("description", &ScenarioFile::description, "For its readers");
  fields.add("skip", &ScenarioFile::skip, "Why it is not run for now").name(1000);
  fields.add("project", &ScenarioFile::project,
             "An exported project to start from, instead of the current one");
  fields.add("import", &ScenarioFile::import, "Tables and scripts to import first");
  fields.add("include", &ScenarioFile::include,
             "Files whose project, imports and steps come first");
  fields.add("steps", &ScenarioFile::steps, "Commands and checks, in order").any_count();
}

void StepOptions::describe(Fields<StepOptions>& fields) {
  fields.add("error", &StepOptions::error, "The command must be refused with this code");
  fields.add("dry_run", &StepOptions::dry_run, "As in a request");
  fields.add("if_revision", &StepOptions::if_revision, "As in a request").at_least(0);
}

Scenario Scenario::read(const fs::path& path, std::string text, Checks checks) {
  Scenario scenario;
  const ScenarioFile file = ScenarioReader(scenario).add_file(path, std::move(text));
  scenario.name = file.name;
  scenario.skip = file.skip;
  const ScenarioSource& own = scenario.sources.front();
  if (checks == Checks::required && !scenario.skip &&
      std::ranges::none_of(scenario.steps, &ScenarioStep::checks_something)) {
    throw own.error(
        own.document.root(),
        "this scenario checks nothing; add an expect, or a result, events or error to a step");
  }
  return scenario;
}

}  // namespace satchel::scenario
