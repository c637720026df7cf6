#pragma once

#include <chrono>
#include <cstdio>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace satchel::cli {

enum class Tone : std::uint8_t { plain, strong, faint, good, bad, notice, key };

// A run of text in one tone.
struct Styled {
  std::string text;
  Tone tone = Tone::plain;
};

using Line = std::vector<Styled>;

// Prints text for people. It is coloured on a terminal unless NO_COLOR is set. Control characters
// are spelt out, so that text from a project cannot send commands to the terminal.
class Console {
 public:
  // A console with no stream can only render text, and uses no colour.
  explicit Console(std::FILE* stream = nullptr);

  std::string render(const Line& line) const;
  // Each cell is padded to the widest in its column.
  std::string render_table(const std::vector<Line>& rows, std::size_t indent = 0) const;

  void line(const Line& line) const { raw_line(render(line)); }
  void line(std::string text) const { line(Line{{std::move(text)}}); }
  void table(const std::vector<Line>& rows, std::size_t indent = 0) const {
    raw(render_table(rows, indent));
  }
  // For text that is already safe, such as JSON.
  void raw(std::string_view text) const;
  void raw_line(std::string_view text) const;
  // Throws `unavailable` if anything could not be written.
  void flush() const;

 private:
  std::FILE* stream_;
  bool coloured_;
};

// A progress bar on standard error. It appears only on a terminal, and only if the work takes a
// while.
class ProgressBar {
 public:
  explicit ProgressBar(std::string_view noun);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  // It may be called from any thread.
  void update(std::size_t done, std::size_t total);
  void clear();

 private:
  std::string_view noun_;
  std::mutex mutex_;
  bool enabled_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace satchel::cli
