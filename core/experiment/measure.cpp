#include "experiment/measure.h"

#include <fmt/format.h>

#include "base/text/number.h"
#include "base/text/text.h"
#include "protocol/views/state_view.h"
#include "scenario/matcher.h"

namespace satchel::experiment {
namespace {

std::vector<std::string> keys_of(std::string_view path) {
  if (path.starts_with('/')) return split_pointer(path);
  const std::vector<std::string_view> keys = split(path, ".");
  return {keys.begin(), keys.end()};
}

// Checks a path by treating it as a scenario's expectation, and returns the matcher's complaint, if
// any.
std::optional<std::string> fault_of(const Project& project, Value state,
                                    std::span<const std::string> keys, std::string pattern) {
  for (std::size_t index = keys.size(); index-- > 0;)
    pattern = fmt::format("{{{}:{}}}", encode(keys[index]), pattern);
  const Document expected = parse_json(std::move(pattern));
  scenario::Matcher matcher(project, "the state");
  std::vector<scenario::Discrepancy> found =
      matcher.inspect(expected.root(), type_of<protocol::StateView>());
  // What a script keeps may be there in one run and not in another.
  if (found.empty() && keys.front() != "script")
    found = matcher.compare(expected.root(), state, type_of<protocol::StateView>());
  if (found.empty() || found.front().is_literal) return std::nullopt;
  const scenario::Discrepancy& fault = found.front();
  if (!fault.fault.empty()) return fault.fault;
  return fmt::format("{} has {}", fault.path.empty() ? "the state" : fault.path, fault.actual);
}

}  // namespace

Measures::Measures(std::span<const std::string> paths) : paths_(paths.begin(), paths.end()) {
  std::set<std::string> parts;
  for (const std::string& path : paths) {
    if (!is_utf8(path)) throw Error(ErrorCode::usage, "a value to measure must be named in UTF-8");
    parts.insert(keys_.emplace_back(keys_of(path)).front());
  }
  request_ =
      parse_json(fmt::format(R"({{"only":{}}})", encode(std::vector(parts.begin(), parts.end()))));
}

void Measures::check(protocol::Client& client) const {
  protocol::Reply reply = client.send({{"play.state"}});
  if (reply.error) return;
  const Document document = parse_json(std::move(reply.json));
  for (std::size_t index = 0; index < paths_.size(); ++index) {
    const auto fault_as = [&](const char* pattern) {
      return fault_of(client.snapshot(), document.root()["result"], keys_[index], pattern);
    };
    if (const std::optional<std::string> fault = fault_as("0"); fault && fault_as("true"))
      throw Error(ErrorCode::invalid,
                  fmt::format("cannot measure {}: {}", quote(paths_[index]), *fault));
  }
}

std::vector<double> Measures::read(protocol::Client& client) const {
  std::vector<double> numbers;
  if (paths_.empty()) return numbers;
  protocol::Reply reply = client.send({{"play.state", protocol::Params(request_.root())}});
  if (reply.error) return numbers;
  const Document document = parse_json(std::move(reply.json));
  for (std::size_t index = 0; index < paths_.size(); ++index) {
    Value value = document.root()["result"];
    for (const std::string& key : keys_[index]) value = value[key];
    if (value.is_text() || value.is_list() || value.is_map())
      throw Error(ErrorCode::invalid,
                  fmt::format("cannot measure {}: it is {}", quote(paths_[index]), value.brief()));
    numbers.push_back(value.is_number() ? parse_double(value.text()).value()
                      : value.is_true() ? 1
                                        : 0);
  }
  return numbers;
}

}  // namespace satchel::experiment
