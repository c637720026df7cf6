#include "cli/arguments/invocation.h"

#include <fmt/format.h>

#include "base/text/number.h"
#include "base/text/text.h"
#include "cli/output/problems.h"
#include "importer/importer.h"

namespace satchel::cli {

std::vector<std::string> Invocation::all(std::string_view name) const {
  const auto found = given_.find(name);
  return found == given_.end() ? std::vector<std::string>() : found->second;
}

std::vector<fs::path> Invocation::paths(std::string_view name) const {
  const std::vector<std::string> values = all(name);
  return {values.begin(), values.end()};
}

std::optional<std::string> Invocation::text(std::string_view name) const {
  std::vector<std::string> values = all(name);
  if (values.size() > 1 && name != "--format")
    throw Error(ErrorCode::usage, fmt::format("{} is given twice", name));
  return values.empty() ? std::nullopt : std::optional(std::move(values.back()));
}

std::optional<std::int64_t> Invocation::number(std::string_view name, std::int64_t min) const {
  const std::optional<std::string> given = text(name);
  if (!given) return std::nullopt;
  const std::optional<std::int64_t> value = parse_integer(*given);
  if (value && *value >= min) return value;
  throw Error(ErrorCode::usage,
              fmt::format("{} must be a whole number from {}, not {}", name, min, quote(*given)));
}

std::optional<std::string_view> Invocation::choice(
    std::string_view name, const std::vector<std::string_view>& choices) const {
  const std::optional<std::string> given = text(name);
  if (!given) return std::nullopt;
  const auto found = std::ranges::find(choices, *given);
  if (found != choices.end()) return *found;
  throw Error(ErrorCode::usage, fmt::format("{} must be {}, not {}{}", name, either(choices),
                                            quote(*given), did_you_mean(*given, choices)));
}

void Invocation::refuse(std::initializer_list<std::string_view> names, std::string_view why) const {
  for (const std::string_view name : names) {
    if (has(name)) throw Error(ErrorCode::usage, fmt::format("{} {}", name, why));
  }
}

std::string Invocation::read_input(const std::string& name) {
  return name == "-" ? read_standard_input() : read_file(name);
}

ProjectTarget Invocation::target() const {
  for (const std::string_view name : {"--project", "--connect"}) {
    if (text(name) == "")
      throw Error(ErrorCode::usage, fmt::format("{} needs a file's name", name));
  }
  return {text("--project"), text("--connect")};
}

Connection Invocation::connect(const ProjectTarget& to) const {
  Connection made =
      cli::connect(to, [&] { err.line("waiting for another satchel to finish with the project"); });
  for (const std::string& warning : made.warnings) print_warning(*this, warning);
  return made;
}

Connection& Invocation::connection() {
  if (!connection_) connection_.emplace(connect(target()));
  return *connection_;
}

protocol::Client& Invocation::editor(bool writes) {
  if (writes && !connection_ && !has("--dry-run")) make_working_copy();
  is_editing_ = true;
  return client();
}

void Invocation::use_database() {
  if (!has("--project") && !has("--connect"))
    set("--project", {std::string(protocol::kUsualDatabase)});
}

void Invocation::make_working_copy() const {
  const ProjectTarget named = target();
  if (named.project_or_default() == named.database()) return;
  const Connection made = connect({named.database()});
  if (made.project_exists()) return;  // Another satchel got there first.
  importer::import_files(*made.client, {}, {.database = made.project});
  err.line({{fmt::format("made {} from {}", protocol::kUsualDatabase, protocol::kUsualManifest),
             Tone::faint}});
}

protocol::Request Invocation::request(std::string command, protocol::Params params) const {
  return {{std::move(command), std::move(params)}, has("--dry-run"), number("--if-revision", 0)};
}

void Invocation::show(const protocol::Reply& reply,
                      const std::function<void(Value)>& as_text) const {
  if (reply.error) throw Error(*reply.error);
  if (wants_json()) return out.raw_line(reply.json);
  as_text(parse_json(reply.json).root());
}

}  // namespace satchel::cli
