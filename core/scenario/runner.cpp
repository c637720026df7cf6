#include "scenario/runner.h"

#include <fmt/format.h>

#include <deque>

#include "base/json/json.h"
#include "base/json/locator.h"
#include "base/text/number.h"
#include "base/text/text.h"
#include "model/edit/spelling.h"
#include "sim/world/event.h"

namespace satchel::scenario {
namespace {

constexpr std::size_t kEventsShown = 8;
constexpr std::size_t kLongestShown = 400;

std::string brief(std::string_view json) { return shortened(json, kLongestShown); }

// An event may be given as its type alone.
Value event_pattern(Value given, Document& holder) {
  if (!given.is_text()) return given;
  holder.open(Value::Kind::map, {}, given.offset());
  holder.add("type", given);
  holder.close();
  return holder.root();
}

// If the pattern asks for something that no event of its type can have, says what.
std::optional<std::string> impossible_for_type(Value pattern) {
  const auto kind =
      std::ranges::find(sim::kEventKinds, pattern["type"].text(), &sim::EventKind::name);
  if (kind == sim::kEventKinds.end()) return std::nullopt;
  const std::vector<std::string_view> fields = kind->fields.keys();
  for (const Value member : pattern) {
    if (member.key() == "type" || member.key() == "tick" || member.is_null() ||
        std::ranges::count(fields, member.key()) != 0)
      continue;
    return fmt::format("{} has no {}, only {}", kind->name, member.key(), either(fields));
  }
  const Value name = pattern["name"];
  if (!name.is_text() || kind->names.empty() || std::ranges::count(kind->names, name.text()) != 0)
    return std::nullopt;
  return fmt::format("the name in {} is {}", kind->name, either(kind->names));
}

// Asks for only the parts of the state that are wanted.
protocol::Request state_request(Value session, const std::vector<std::string_view>& parts,
                                Document& holder) {
  holder.open(Value::Kind::map, {});
  if (session.exists()) holder.add("session", session);
  holder.open(Value::Kind::list, "only");
  for (const std::string_view part : parts) holder.add(Value::Kind::text, {}, part);
  holder.close();
  holder.close();
  return {{"play.state", protocol::Params(holder.root())}};
}

Value with_seed(Value params, std::int64_t seed, Document& holder) {
  holder.open(Value::Kind::map, {});
  for (const Value member : params) {
    if (member.key() != "seed") holder.add(member.key(), member);
  }
  holder.add(Value::Kind::number, "seed", holder.keep(std::to_string(seed)));
  holder.close();
  return holder.root();
}

class Run {
 public:
  Run(const Scenario& scenario, const Project& project, const RunOptions& options)
      : scenario_(scenario), options_(options), client_(store::memory_storage(project)) {
    client_.workspace().set_for_developers();
    client_.workspace().watch_ticks(options.after_tick);
  }

  std::optional<Failure> all() {
    std::optional<Failure> failure;
    for (const ScenarioStep& step : scenario_.steps) {
      step_ = &step;
      failure = run_step();
      if (!failure) continue;
      failure->last_events.assign(recent_.begin(), recent_.end());
      break;
    }
    if (options_.at_end) options_.at_end(client_);
    return failure;
  }

 private:
  Failure fail(Value at, std::string message) const {
    return Failure::of(step_->source->error(at, std::move(message)));
  }
  std::int64_t line_of(Value value) const {
    return step_->source->document.line_at(value.offset());
  }

  protocol::Request prepare(Document& holder) {
    if (step_->is_expect) {
      std::vector<std::string_view> parts;
      for (const Value member : step_->result) parts.push_back(member.key());
      return state_request(step_->session, parts, holder);
    }
    Value params = step_->params;
    if (step_->command->name == "play.start") {
      if (options_.before_start) options_.before_start(client_);
      if (options_.seed) params = with_seed(params, *options_.seed, holder);
    }
    return {{std::string(step_->command->name), protocol::Params(params)},
            step_->dry_run,
            step_->if_revision};
  }

  std::optional<Failure> run_step() {
    const Type& type = step_->command->result();
    if (step_->result.exists()) {
      if (auto failure =
              report(Matcher(client_.workspace().head()->project).inspect(step_->result, type)))
        return failure;
    }
    Document holder;
    const protocol::Request request = prepare(holder);
    protocol::Reply reply = client_.send(request);
    if (options_.after_step) {
      if (auto failure = options_.after_step({*step_, request, reply, client_})) return failure;
    }
    if (reply.error)
      return reply.error->code == step_->error ? std::nullopt
                                               : std::optional(refused(*reply.error));

    const Document document = parse_json(std::move(reply.json));
    const Value result = document.root()["result"];
    remember(result["events"]);
    if (step_->error) {
      Failure failure = fail(step_->whole, fmt::format("{} was not refused", step_->command->name));
      failure.mismatches = {{"error", line_of(step_->whole["error"]),
                             std::string(name_of(*step_->error)), "it succeeded"}};
      return failure;
    }
    const std::shared_ptr<const store::Head> head = client_.workspace().head();
    if (step_->result.exists()) {
      if (auto failure = report(Matcher(head->project).compare(step_->result, result, type)))
        return failure;
    }
    if (auto failure = check_events(head->project, result["events"])) return failure;
    return check_no_events(head->project, result["events"]);
  }

  Failure refused(const Error& error) const {
    const std::string_view what = step_->is_expect ? "expect" : step_->command->name;
    Failure failure = fail(step_->whole, fmt::format("{} was refused ({}): {}", what,
                                                     name_of(error.code), error.message));
    if (step_->error) {
      failure.mismatches = {{"error", line_of(step_->whole["error"]),
                             std::string(name_of(*step_->error)),
                             std::string(name_of(error.code))}};
    }
    if (error.code == ErrorCode::script_error || error.problems.empty() || !step_->params.is_map())
      return failure;
    Problems placed =
        Locator(step_->source->document, failure.file).place(error, step_->params).problems;
    failure.line = placed.front().line;
    if (placed.size() > 1) failure.problems = std::move(placed);
    return failure;
  }

  std::optional<Failure> report(const std::vector<Discrepancy>& found) const {
    if (found.empty()) return std::nullopt;
    for (const Discrepancy& discrepancy : found) {
      if (!discrepancy.fault.empty()) return fail(discrepancy.expected, discrepancy.fault);
    }
    if (options_.outdated != nullptr && step_->source == &scenario_.sources.front() &&
        std::ranges::all_of(found, &Discrepancy::is_literal)) {
      std::ranges::copy(found, std::back_inserter(*options_.outdated));
      return std::nullopt;
    }
    Failure failure = fail(found.front().expected,
                           step_->is_expect ? "the state is not as expected"
                                            : fmt::format("the result of {} is not as expected",
                                                          step_->command->name));
    for (const Discrepancy& discrepancy : found) {
      failure.mismatches.push_back({discrepancy.path, line_of(discrepancy.expected),
                                    brief(to_json(discrepancy.expected)),
                                    brief(discrepancy.actual)});
    }
    return failure;
  }

  static bool matches(const Project& project, Value pattern, Value event) {
    const Value type = pattern["type"];
    return (!type.exists() || type.text() == event["type"].text()) &&
           Matcher(project).compare(pattern, event, type_of<sim::Event>()).empty();
  }

  std::optional<Failure> check_events(const Project& project, Value events) const {
    auto next = events.begin();
    for (const Value given : step_->events) {
      Document holder;
      const Value pattern = event_pattern(given, holder);
      if (auto failure = report(Matcher(project).inspect(pattern, type_of<sim::Event>())))
        return failure;
      const bool first = next == events.begin();
      while (next != events.end() && !matches(project, pattern, *next)) ++next;
      if (next == events.end()) {
        Failure failure = fail(given, first ? "an event did not happen"
                                            : "an event did not happen after the one before it");
        failure.mismatches = {
            {"events", line_of(given), to_json(pattern), same_type(pattern, events)}};
        return failure;
      }
      ++next;
    }
    return std::nullopt;
  }

  static std::string same_type(Value pattern, Value events) {
    std::vector<std::string> alike;
    for (const Value event : events) {
      if (event["type"].text() == pattern["type"].text()) alike.push_back(to_json(event));
    }
    if (alike.empty())
      return fmt::format("none of that type among the step's {}", counted(events.size(), "event"));
    return brief(fmt::format("{}", fmt::join(alike, ", ")));
  }

  std::optional<Failure> check_no_events(const Project& project, Value events) {
    for (const Value given : step_->no_events) {
      Document holder;
      const Value pattern = event_pattern(given, holder);
      if (auto failure = report(Matcher(project).inspect(pattern, type_of<sim::Event>())))
        return failure;
      for (const Value event : events) {
        if (!matches(project, pattern, event)) continue;
        Failure failure = fail(given, "an event happened that must not");
        failure.mismatches = {
            {"no_events", line_of(given), "no " + to_json(pattern), to_json(event)}};
        return failure;
      }
      if (const auto unknown = unknown_name_in(project, pattern))
        return fail(given, "this check cannot fail: " + *unknown);
    }
    return std::nullopt;
  }

  std::optional<std::string> unknown_name_in(const Project& project, Value pattern) {
    if (auto impossible = impossible_for_type(pattern)) return impossible;
    for (const auto& [key, domain] : {std::pair("item", &kItems), {"slot", &kSlots}}) {
      const Value name = pattern[key];
      if (name.is_text() && !project.defines(*domain, spelling_in(project, *domain, name.text())))
        return project.no_such(*domain, name.text());
    }
    for (const auto& [key, part] : {std::pair("object", "objects"), {"actor", "actors"}}) {
      const Value name = pattern[key];
      // The matcher has already looked up an object that is given by name.
      if (name.is_text() && std::string_view(key) == "object") continue;
      const auto id = name.is_number() ? parse_integer(name.text()) : std::nullopt;
      if (name.text().empty() || (id && project.find_record(object_key(*id)) != nullptr)) continue;
      Document holder;
      const Document state =
          parse_json(client_.send(state_request(step_->params["session"], {part}, holder)).json);
      if (!state.root()["result"][part][name.text()].exists())
        return fmt::format("there is no {} {}", key, name.brief());
    }
    return std::nullopt;
  }

  void remember(Value events) {
    std::size_t to_skip = events.size() - std::min(events.size(), kEventsShown);
    for (const Value event : events) {
      if (to_skip > 0 && to_skip-- > 0) continue;
      recent_.push_back({to_json(event)});
      if (recent_.size() > kEventsShown) recent_.pop_front();
    }
  }

  const Scenario& scenario_;
  const RunOptions& options_;
  protocol::LocalClient client_;
  const ScenarioStep* step_ = nullptr;
  std::deque<FreeValue> recent_;
};

}  // namespace

std::optional<Failure> run_scenario(const Scenario& scenario, const Project& project,
                                    const RunOptions& options) {
  return Run(scenario, project, options).all();
}

}  // namespace satchel::scenario
