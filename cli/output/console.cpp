#include "cli/output/console.h"

#include <fmt/format.h>

#include <utility>

#include "base/os/environment.h"
#include "base/os/system.h"
#include "base/text/text.h"

namespace satchel::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kColumnGap = 2;
constexpr std::size_t kBarWidth = 30;

// The parameters of the terminal's escape sequence for a tone.
std::string_view code_of(Tone tone) {
  switch (tone) {
    case Tone::plain:
      return "";
    case Tone::strong:
      return "1";
    case Tone::faint:
      return "2";
    case Tone::good:
      return "32";
    case Tone::bad:
      return "1;31";
    case Tone::notice:
      return "33";
    case Tone::key:
      return "36";
  }
  return "";
}

bool understands_escapes(std::FILE* stream) {
  return stream != nullptr && is_terminal(stream) && environment_variable("TERM") != "dumb";
}

std::string safe(const Styled& run) { return printable(repair_utf8(run.text)); }

}  // namespace

Console::Console(std::FILE* stream)
    : stream_(stream),
      coloured_(understands_escapes(stream) &&
                environment_variable("NO_COLOR").value_or("").empty()) {}

std::string Console::render(const Line& line) const {
  std::string text;
  for (const Styled& run : line) {
    const std::string_view code = coloured_ ? code_of(run.tone) : "";
    text += code.empty() ? safe(run) : fmt::format("\x1b[{}m{}\x1b[0m", code, safe(run));
  }
  return text;
}

std::string Console::render_table(const std::vector<Line>& rows, std::size_t indent) const {
  std::vector<std::size_t> widths;
  for (const Line& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], count_characters(safe(row[column])));
    }
  }
  std::string text;
  for (const Line& row : rows) {
    std::size_t padding = indent;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::size_t width = count_characters(safe(row[column]));
      if (width > 0) text.append(std::exchange(padding, 0), ' ') += render({row[column]});
      if (widths[column] > 0) padding += widths[column] - width + kColumnGap;
    }
    text += '\n';
  }
  return text;
}

// A failed write is noticed by flush().
void Console::raw(std::string_view text) const {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream_));
}

void Console::raw_line(std::string_view text) const {
  raw(text);
  raw("\n");
}

void Console::flush() const {
  if (std::fflush(stream_) != 0 || std::ferror(stream_) != 0)
    throw_system_error("write", "the output");
}

ProgressBar::ProgressBar(std::string_view noun)
    : noun_(noun),
      enabled_(understands_escapes(stderr)),
      next_draw_(std::chrono::steady_clock::now() + 250ms) {}

void ProgressBar::update(std::size_t done, std::size_t total) {
  const std::scoped_lock lock(mutex_);
  if (!enabled_ || std::chrono::steady_clock::now() < next_draw_) return;
  next_draw_ = std::chrono::steady_clock::now() + 60ms;
  const std::size_t filled = kBarWidth * done / total;
  fmt::print(stderr, "\r\x1b[K[{:=<{}}{: <{}}] {} of {}", "", filled, "", kBarWidth - filled,
             fmt::group_digits(done), counted(total, noun_));
  shown_ = true;
}

void ProgressBar::clear() {
  if (std::exchange(shown_, false)) static_cast<void>(std::fputs("\r\x1b[K", stderr));
}

}  // namespace satchel::cli
