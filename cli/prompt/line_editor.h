#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace satchel::cli {

// A line, split as a shell would: at spaces, with quotes and backslashes. Throws `usage` for a
// quote that is not closed.
std::vector<std::string> split_words(const std::string& line);

// Reads lines from a terminal, with editing, completion, and a history that lasts between runs.
class LineEditor {
 public:
  // Takes the words so far, of which the last is being typed, and gives what that one could be.
  using Completer = std::function<std::vector<std::string>(const std::vector<std::string>& words)>;

  LineEditor(std::string prompt, Completer completer);
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;
  ~LineEditor();

  // Reads a line, or returns nothing at the end of input. Ctrl-C abandons the line and returns an
  // empty one.
  std::optional<std::string> read();

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace satchel::cli
