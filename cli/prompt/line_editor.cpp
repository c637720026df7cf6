#include "cli/prompt/line_editor.h"

#include <fmt/format.h>
#include <histedit.h>

#include <algorithm>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "base/error.h"
#include "base/os/environment.h"
#include "base/os/files.h"
#include "base/text/text.h"

// libedit is set up through C's variadic functions.
// NOLINTBEGIN(cppcoreguidelines-pro-type-vararg)
namespace satchel::cli {
namespace {

constexpr int kHistorySize = 1000;
constexpr std::size_t kMostListed = 60;

// Empty if the user has no folder for it.
fs::path history_file() {
  const std::string state = environment_variable("XDG_STATE_HOME").value_or("");
  if (state.starts_with('/')) return fs::path(state) / "satchel/history";
  const std::optional<std::string> home = environment_variable("HOME");
  return home ? fs::path(*home) / ".local/state/satchel/history" : fs::path();
}

std::string escaped(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (std::string_view(" \"'\\").find(c) != std::string_view::npos) out += '\\';
    out += c;
  }
  return out;
}

std::string_view common_start(const std::vector<std::string>& choices) {
  std::string_view common = choices.front();
  for (const std::string& choice : choices)
    common = common.substr(0, std::ranges::mismatch(common, choice).in1 - common.begin());
  while (!is_utf8(common)) common.remove_suffix(1);
  return common;
}

void list(const std::vector<std::string>& choices) {
  fmt::print("\n");
  for (std::size_t index = 0; index < std::min(choices.size(), kMostListed); ++index)
    fmt::print("{}  ", printable(escaped(choices[index])));
  fmt::print("{}\n", choices.size() > kMostListed ? "…" : "");
}

unsigned char on_suspend(EditLine* /*editor*/, int /*key*/) {
  return std::raise(SIGTSTP) == 0 ? CC_REDISPLAY : CC_ERROR;
}

}  // namespace

std::vector<std::string> split_words(const std::string& line) {
  const std::unique_ptr<Tokenizer, decltype(&tok_end)> tokenizer(tok_init(nullptr), tok_end);
  int count = 0;
  const char** words = nullptr;
  if (tok_str(tokenizer.get(), line.c_str(), &count, &words) != 0)
    throw Error(ErrorCode::usage, "a quote is not closed");
  return {words, words + count};
}

struct LineEditor::State {
  static State& of(EditLine* editor) {
    void* state = nullptr;
    el_get(editor, EL_CLIENTDATA, &state);
    return *static_cast<State*>(state);
  }

  static char* show_prompt(EditLine* editor) { return of(editor).prompt.data(); }

  static unsigned char on_interrupt(EditLine* editor, int /*key*/) {
    of(editor).interrupted = true;
    return CC_EOF;
  }

  static unsigned char on_tab(EditLine* editor, int /*key*/) {
    try {
      return of(editor).complete();
    } catch (const Error&) {
      return CC_ERROR;
    }
  }

  unsigned char complete() const {
    // With a letter added, the last word is the one being typed, even if it is still empty.
    const LineInfo& line = *el_line(editor.get());
    std::vector<std::string> words = split_words(std::string(line.buffer, line.cursor) + "x");
    words.back().pop_back();
    std::vector<std::string> choices = completer(words);
    std::erase_if(choices, [&](const std::string& choice) {
      return !choice.starts_with(words.back()) || has_control_character(choice);
    });
    std::ranges::sort(choices);
    choices.erase(std::unique(choices.begin(), choices.end()), choices.end());
    if (choices.empty()) return CC_ERROR;

    const bool is_whole = choices.size() == 1 && !choices.front().ends_with('=');
    const std::string more =
        escaped(common_start(choices).substr(words.back().size())) + (is_whole ? " " : "");
    if (!more.empty()) return el_insertstr(editor.get(), more.c_str()) == 0 ? CC_REFRESH : CC_ERROR;
    list(choices);
    return CC_REDISPLAY;
  }

  std::string prompt;
  Completer completer;
  fs::path file = history_file();
  std::unique_ptr<::History, decltype(&history_end)> lines{history_init(), history_end};
  std::unique_ptr<EditLine, decltype(&el_end)> editor{nullptr, el_end};
  HistEvent unused{};
  bool interrupted = false;
};

LineEditor::LineEditor(std::string prompt, Completer completer)
    : state_(std::make_unique<State>(State{std::move(prompt), std::move(completer)})) {
  // Ids are UTF-8 whatever the user's locale, and libedit drops what the locale cannot read.
  static_cast<void>(std::setlocale(LC_CTYPE, "C.UTF-8"));
  State& state = *state_;
  history(state.lines.get(), &state.unused, H_SETSIZE, kHistorySize);
  history(state.lines.get(), &state.unused, H_SETUNIQUE, 1);
  history(state.lines.get(), &state.unused, H_LOAD, state.file.c_str());

  state.editor.reset(el_init("satchel", stdin, stdout, stderr));
  EditLine* editor = state.editor.get();
  el_set(editor, EL_CLIENTDATA, &state);
  el_set(editor, EL_PROMPT, State::show_prompt);
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_SIGNAL, 1);
  el_set(editor, EL_HIST, history, state.lines.get());
  el_set(editor, EL_ADDFN, "complete", "Complete a word", State::on_tab);
  el_set(editor, EL_BIND, "^I", "complete", nullptr);
  el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  // Ctrl-C and the like are read as keys and not as signals, because a signal that falls between
  // two of libedit's reads is missed.
  el_set(editor, EL_SETTY, "-d", "-isig", nullptr);
  el_set(editor, EL_ADDFN, "interrupt", "Give up the line", State::on_interrupt);
  el_set(editor, EL_BIND, "^C", "interrupt", nullptr);
  el_set(editor, EL_ADDFN, "suspend", "Suspend the program", on_suspend);
  el_set(editor, EL_BIND, "^Z", "suspend", nullptr);
  el_source(editor, nullptr);
}

// Failing to save the history is not worth an error.
LineEditor::~LineEditor() {
  std::error_code ignored;
  fs::create_directories(state_->file.parent_path(), ignored);
  history(state_->lines.get(), &state_->unused, H_SAVE, state_->file.c_str());
}

std::optional<std::string> LineEditor::read() {
  // Set up the terminal before libedit shows the prompt. Otherwise the terminal would handle a
  // control key that is typed at once.
  el_set(state_->editor.get(), EL_PREP_TERM, 1);
  int length = 0;
  const char* text = el_gets(state_->editor.get(), &length);
  if (text == nullptr) {
    const bool interrupted = std::exchange(state_->interrupted, false);
    fmt::print("\n");
    return interrupted ? std::optional<std::string>("") : std::nullopt;
  }
  const std::string line(trim(text));
  if (!line.empty()) history(state_->lines.get(), &state_->unused, H_ENTER, line.c_str());
  return line;
}

}  // namespace satchel::cli
// NOLINTEND(cppcoreguidelines-pro-type-vararg)
