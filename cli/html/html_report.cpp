#include "cli/html/html_report.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "cli/html/playback.h"
#include "daemon/web/documents.h"
#include "scenario/runner.h"

namespace satchel::cli {
namespace {

constexpr std::size_t kBytesPerPlayback = std::size_t{2} << 20U;
constexpr std::string_view kDataTag = R"(<script type="application/json" id="report">)";

}  // namespace

HtmlReport::HtmlReport(const fs::path& folder) : file_(folder / "index.html") {
  std::error_code reported_by_the_write;
  if (fs::exists(folder, reported_by_the_write) && !fs::is_directory(folder, reported_by_the_write))
    throw Error(ErrorCode::usage,
                fmt::format("--html takes a folder, and {} is a file", folder.string()));
  if (!FileStamp::of(file_) || read_file(file_).find(kDataTag) != std::string::npos) return;
  throw Error(
      ErrorCode::usage,
      fmt::format("{} exists and is not a report; name another folder for --html", file_.string()));
}

std::optional<scenario::Failure> HtmlReport::play(const scenario::Scenario& scenario,
                                                  const Project& project) {
  std::optional<scenario::Failure> failure = scenario::run_scenario(scenario, project);
  if (!failure) return failure;
  if (const Playback playback = Playback::of(scenario, project, kBytesPerPlayback);
      !playback.shots.empty()) {
    FreeValue encoded{encode(playback)};
    const std::scoped_lock lock(mutex_);
    playbacks_[repair_utf8(scenario.sources.front().path.string())] = std::move(encoded);
  }
  return failure;
}

void HtmlReport::write(const scenario::SuiteResult& suite) const {
  // Escaping every "<" stops any text from closing the script element. It is safe, because JSON has
  // that character only inside strings.
  const std::string data =
      replace_all(fmt::format(R"({{"suite":{},"films":{}}})", encode(suite), encode(playbacks_)),
                  "<", "\\u003c");
  write_report(file_, fmt::format("{}{}{}</script>\n", report_html(), kDataTag, data));
}

}  // namespace satchel::cli
