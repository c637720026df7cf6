#include "tests/fuzz/targets.h"

#include <zip.h>

#include "base/text/text.h"
#include "importer/importer.h"
#include "scenario/runner.h"
#include "tests/support.h"

namespace satchel::fuzz {
namespace {

using testing::Driver;
using testing::Scratch;

// One input can hold several files, with this between them.
constexpr std::string_view kFileBreak = "\f";

const Scratch& scratch() {
  static const Scratch folder;
  return folder;
}

// The input's first byte chooses the game, and is taken off.
const Project& game_for(std::string_view& input) {
  static const std::vector<Project> games = [] {
    std::vector<Project> all;
    for (const char* name : {"adventure", "arcade", "arena", "roguelike"})
      all.push_back(protocol::read_project_file(fs::path(SATCHEL_SOURCE) / "examples" / name /
                                                "project.json"));
    return all;
  }();
  const std::size_t choice = input.empty() ? 0 : static_cast<unsigned char>(input.front());
  input.remove_prefix(input.empty() ? 0 : 1);
  return games[choice % games.size()];
}

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

void check_refusal(const Error& error) {
  require(error.code != ErrorCode::internal, "Satchel must not fail inside");
}

bool is_refused(const std::function<void()>& action) {
  try {
    action();
    return false;
  } catch (const Error& error) {
    check_refusal(error);
    return true;
  }
}

void send(Driver& driver, std::string_view request) {
  const std::string before = driver.hash();
  const protocol::Reply reply = driver.workspace().execute(std::string(request));
  if (is_refused([&] { parse_json(reply.json); }))
    throw std::logic_error("a reply must be JSON, and this is not: " + reply.json);
  if (!reply.error) return;
  check_refusal(*reply.error);
  require(driver.hash() == before, "a refusal must change nothing");
}

void requests(std::string_view input) {
  Driver driver(store::memory_storage(game_for(input)));
  driver.workspace().set_for_developers();
  if (input.find("wait") != std::string_view::npos) return;  // A long poll is meant to hang.
  for (const std::string_view line : split(input, "\n")) send(driver, line);
}

void import(std::string_view name, std::string_view content,
            const importer::ImportOptions& options = {}) {
  Driver driver;
  const std::string before = driver.hash();
  if (is_refused(
          [&] { importer::import_files(driver, {scratch().write(name, content)}, options); }))
    return require(driver.hash() == before, "a refused import must change nothing");
  require(driver.snapshot().hash() ==
              protocol::read_project_text(driver.call("project.export", "{}", "/project"), "export")
                  .hash(),
          "what was imported must export and read back the same");
}

// A table as CSV or JSON, and perhaps its mapping.
void tables(std::string_view input) {
  const std::vector<std::string_view> files = split(input, kFileBreak);
  importer::ImportOptions options;
  if (files.size() > 1) options.map = scratch().write("map.yaml", files[1]);
  import("items.txt", files[0], options);
}

// Changed bytes would mostly fail a checksum, so the input is the parts: name, content, name…
std::string zipped(std::string_view input) {
  const fs::path path = scratch() / "parts.zip";
  const std::vector<std::string_view> parts = split(input, kFileBreak);
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (std::size_t at = 1; at < parts.size(); at += 2) {
    zip_source_t* content = zip_source_buffer(archive, parts[at].data(), parts[at].size(), 0);
    const auto index = zip_file_add(archive, std::string(parts[at - 1]).c_str(), content, 0);
    if (index < 0) zip_source_free(content);
    if (index >= 0) zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
  }
  if (zip_close(archive) != 0) zip_discard(archive);
  return fs::exists(path) ? read_file(path) : "";
}

void workbooks(std::string_view input) {
  import("items.xlsx", input.starts_with("PK") ? std::string(input) : zipped(input));
}

void levels(std::string_view input) {
  import(input.starts_with('<') ? "level.tmx" : "level.json", input);
}

void scenarios(std::string_view input) {
  const Project& game = game_for(input);
  if (input.find("wait") != std::string_view::npos) return;
  const scenario::RunOptions options{
      .after_step = [](const scenario::Exchange& exchange) -> std::optional<scenario::Failure> {
        if (exchange.reply.error) check_refusal(*exchange.reply.error);
        return std::nullopt;
      }};
  is_refused([&] {
    scenario::run_scenario(
        scenario::Scenario::read(scratch() / "a.scenario.yaml", std::string(input)), game, options);
  });
}

void saves(std::string_view input) {
  Driver driver(store::memory_storage(game_for(input)));
  driver.workspace().write(false, [&](store::History& history) {
    history.put(store::SideTable::saves, "s", std::string(input));
  });
  for (const char* request : {
           R"({"command": "play.load", "params": {"name": "s"}})",
           R"({"command": "play.move", "params": {"to": [3, 1], "ticks": 200}})",
           R"({"command": "play.interact"})",
           R"({"command": "play.drop", "params": {"entry": 1}})",
           R"({"command": "play.step", "params": {"ticks": 200}})",
           R"({"command": "play.state"})",
           R"({"command": "play.view"})",
           R"({"command": "play.save", "params": {"name": "s"}})",
           R"({"command": "play.load", "params": {"name": "s"}})",
       })
    send(driver, request);
}

}  // namespace

const std::map<std::string, Target>& targets() {
  static const std::map<std::string, Target> all{{"levels", levels}, {"requests", requests},
                                                 {"saves", saves},   {"scenarios", scenarios},
                                                 {"tables", tables}, {"workbooks", workbooks}};
  return all;
}

}  // namespace satchel::fuzz
