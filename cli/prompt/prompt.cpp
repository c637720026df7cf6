#include "cli/prompt/prompt.h"

#include <fmt/format.h>

#include "base/reflect/schema.h"
#include "base/text/text.h"
#include "cli/prompt/line_editor.h"
#include "cli/prompt/text_view.h"
#include "scenario/runner.h"
#include "sim/world/state.h"

namespace satchel::cli {
namespace {

constexpr std::size_t kUsageWidth = 34;

Line help_line(std::string_view usage, std::string_view summary) {
  return {{fmt::format("  {:<{}}", usage, kUsageWidth), Tone::key}, {std::string(summary)}};
}

void expect_words(std::span<const std::string> words, std::size_t count, std::string_view usage) {
  if (words.size() != count) throw Error(ErrorCode::usage, fmt::format("write {}", usage));
}

fs::path scenario_path(const std::string& name) {
  const std::string extension = lowercase(fs::path(name).extension().string());
  if (extension.empty()) return name + ".scenario.yaml";
  if (extension == ".yaml" || extension == ".yml") return name;
  throw Error(ErrorCode::usage,
              fmt::format("a scenario is written as YAML, so {} must end in .yaml", quote(name)));
}

}  // namespace

const std::array<Prompt::Builtin, 6> Prompt::kBuiltins{{
    {"look", "", "Draw the map", &Prompt::look},
    {"bag", "", "List what the player carries", &Prompt::bag},
    {"record", " FILE", "Write this game as a scenario that expects what happened",
     &Prompt::record},
    {"restart", "", "Begin again, on the project as it is now", &Prompt::restart},
    {"help", " [COMMAND]", "List the commands, or one command's params", &Prompt::help},
    {"quit", "", "Leave, as Ctrl-D does", &Prompt::quit},
}};

Prompt::Prompt(Surroundings surroundings, const Order& start) : around_(std::move(surroundings)) {
  play(start);
}

Prompt::~Prompt() {
  try {
    send(*client_, "play.stop", {});
  } catch (const std::exception&) {
    // The daemon has gone, and the session with it.
  }
}

bool Prompt::obey(const std::string& line) {
  if (!is_utf8(line)) throw Error(ErrorCode::usage, "this line is not UTF-8");
  const std::string_view text = trim(without_byte_order_mark(line));
  if (text.empty() || text.starts_with('#')) return true;
  // Params may also be given as they are to `satchel command`.
  const std::string_view first = text.substr(0, text.find(' '));
  const std::string_view rest = trim(text.substr(first.size()));
  const bool is_json = rest.starts_with('{');
  const std::vector<std::string> words = split_words(std::string(is_json ? first : text));
  const std::string name = words.empty() ? "" : words.front();
  const Words arguments = Words(words).subspan(words.empty() ? 0 : 1);

  if (const auto* builtin = std::ranges::find(kBuiltins, name, &Builtin::name);
      builtin != kBuiltins.end()) {
    (this->*builtin->run)(arguments);
  } else if (const Form* form = Form::find(name)) {
    Order order = form->read(arguments);
    if (is_json) order.params = decode<Map<FreeValue>>(parse_json(std::string(rest)).root());
    fill_in(*form, order);
    play(order);
  } else {
    throw Error(ErrorCode::usage, fmt::format("there is no command {}{} (see help)", quote(name),
                                              did_you_mean(name, complete({""}))));
  }
  return playing_;
}

// Fills in the open container, or the shop in reach, if the user did not name one.
void Prompt::fill_in(const Form& form, Order& order) const {
  if (order.params.contains("session"))
    throw Error(ErrorCode::usage, "the prompt plays one session; name it with --session");
  if (form.command->params().outline.field("shop") != nullptr && !order.params.contains("shop")) {
    if (!frame()["shop"].is_map()) throw Error(ErrorCode::usage, "no shop is in reach");
    order.params["shop"] = {to_json(frame()["shop"]["id"])};
  }
  if (form.name != "get" && form.name != "put") return;
  const Value bag = frame()["actor"]["container"]["bag"];
  if (!bag.exists()) throw Error(ErrorCode::usage, "no container is open; interact with one first");
  order.params.emplace(form.name == "get" ? "from" : "to", FreeValue{to_json(bag)});
  order.params.emplace(form.name == "get" ? "to" : "from", FreeValue{encode(sim::kPlayerName)});
}

void Prompt::play(const Order& order) {
  const bool is_start = order.command->name == "play.start";
  std::unique_ptr<protocol::Client> fresh;
  Map<FreeValue> params = order.params;
  if (is_start || order.command->name == "play.load") {
    fresh = around_.connect();
    // Scenarios have developer commands on, so the prompt does too, and its transcript plays the
    // same.
    params.emplace("developer", FreeValue{"true"});
  }
  const protocol::Reply reply =
      send(fresh ? *fresh : *client_, order.command->name, std::move(params));
  transcript_.note(order, reply);
  if (reply.error) throw Error(*reply.error);
  if (is_start) start_ = order;
  if (fresh) {
    client_ = std::move(fresh);
    frame_ = {};
  }
  if (around_.relay) around_.relay(reply);
  say(outcome_lines(parse_json(reply.json).root()["result"]));
  show_changes();
}

void Prompt::show_changes() {
  const Document old = std::exchange(frame_, view());
  const auto changed = [&](std::string_view part, std::string_view inner = {}) {
    const auto text_in = [&](Value one) {
      return to_json(inner.empty() ? one[part] : one[part][inner]);
    };
    return text_in(old.root()["result"]) != text_in(frame());
  };
  if (changed("scene") || changed("actor", "position")) say(text_map(frame()));
  if (changed("actor", "container") || changed("contents") || changed("shop"))
    say(offer_lines(frame()));
  if (changed("actor", "inventory_open") && frame()["actor"]["inventory_open"].is_true())
    say(bag_lines(frame()));
  if (changed("stale") && frame()["stale"].is_true())
    say({{{"the project has changed; restart to play it", Tone::notice}}});
  say({status_line(frame())});
}

void Prompt::say(const std::vector<Line>& lines) const {
  if (!around_.relay) std::ranges::for_each(lines, around_.say);
}

void Prompt::look(Words words) {
  expect_words(words, 0, "look");
  frame_ = view();
  say(text_map(frame()));
  say(offer_lines(frame()));
  say({status_line(frame())});
}

void Prompt::bag(Words words) {
  expect_words(words, 0, "bag");
  say(bag_lines(view().root()["result"]));
}

void Prompt::record(Words words) {
  expect_words(words, 1, "record FILE");
  const fs::path file = scenario_path(words.front());
  if (FileStamp::of(file) && !recorded_.contains(resolve(file))) {
    throw Error(ErrorCode::usage,
                fmt::format("{} exists; name another file, or delete it", file.string()));
  }
  const Document state = ask("play.state", {{"only", {R"(["scene","player","ground"])"}}});
  scenario::ScenarioText scenario{.name = file.stem().stem().string(),
                                  .steps = transcript_.steps_to(state.root()["result"])};
  if (around_.exported)
    scenario.project = resolve(*around_.exported).lexically_relative(resolve(file).parent_path());
  const std::string text = scenario::write_scenario(scenario);
  write_report(file, text);
  recorded_.insert(resolve(file));
  say({{{"wrote ", Tone::good},
        {fmt::format("{} with {}", file.string(), counted(scenario.steps.size(), "step"))}}});

  // The project may have changed, or the game have used a save that a scenario will not have.
  if (const auto failure = scenario::run_scenario(scenario::Scenario::read(file, text),
                                                  around_.connect()->snapshot())) {
    throw Error(ErrorCode::conflict, fmt::format("played afresh, it fails at line {}: {}",
                                                 failure->line, failure->message));
  }
}

void Prompt::restart(Words words) {
  expect_words(words, 0, "restart, or start [SCENE] [seed=N]");
  play(Order(start_));
}

void Prompt::help(Words words) {
  std::vector<Line> lines;
  if (const Form* form = words.empty() ? nullptr : Form::find(words.front())) {
    lines.push_back({{form->usage(), Tone::strong}, {fmt::format("  {}", form->summary)}});
    for (const FieldHelp& field : field_help(form->command->params(), 0)) {
      if (field.name != "session" && field.name != "events")
        lines.push_back(
            help_line(field.name + "=", fmt::format("{} ({})", field.description, field.type)));
    }
    return say(lines);
  }
  for (const Form& form : Form::all()) lines.push_back(help_line(form.usage(), form.summary));
  lines.emplace_back();
  for (const Builtin& builtin : kBuiltins)
    lines.push_back(
        help_line(fmt::format("{}{}", builtin.name, builtin.arguments), builtin.summary));
  lines.push_back(
      {{"Any param can be given by name, as in `drop herb count=2`. Tab completes.", Tone::faint}});
  say(lines);
}

void Prompt::quit(Words /*words*/) { playing_ = false; }

protocol::Reply Prompt::send(protocol::Client& client, std::string_view command,
                             Map<FreeValue> params) const {
  if (protocol::find_command(command).params().outline.field("session") != nullptr)
    params["session"] = {encode(around_.session)};
  const Document document = parse_json(encode(params));
  return client.send({{std::string(command), protocol::Params(document.root())}});
}

Document Prompt::ask(std::string_view command, Map<FreeValue> params) const {
  protocol::Reply reply = send(*client_, command, std::move(params));
  if (reply.error) throw Error(*reply.error);
  return parse_json(std::move(reply.json));
}

Document Prompt::view() const { return ask("play.view", {{"radius", {encode(kMapRadius + 1.0)}}}); }

}  // namespace satchel::cli
