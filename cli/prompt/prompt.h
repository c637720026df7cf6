#pragma once

#include "cli/output/console.h"
#include "cli/prompt/transcript.h"
#include "protocol/dispatch/client.h"

namespace satchel::cli {

// One game, played a line at a time.
class Prompt {
 public:
  struct Surroundings {
    // Called for each new or loaded game, so that it is played on the project as it is then.
    std::function<std::unique_ptr<protocol::Client>()> connect;
    std::string session;
    std::optional<fs::path> exported;  // The project, if a scenario can name it.
    std::function<void(const Line&)> say;
    // If set, it is given each reply in place of any text.
    std::function<void(const protocol::Reply&)> relay;
  };

  Prompt(Surroundings surroundings, const Order& start);
  Prompt(const Prompt&) = delete;
  Prompt& operator=(const Prompt&) = delete;
  ~Prompt();

  // Carries out one line, and returns false if the user quit. Throws if the line fails, after which
  // the game can go on.
  bool obey(const std::string& line);
  // Returns completions for the last of these words. The caller drops those that do not match it.
  std::vector<std::string> complete(const std::vector<std::string>& words);

 private:
  using Words = std::span<const std::string>;

  struct Builtin {
    std::string_view name;
    std::string_view arguments;
    std::string_view summary;
    void (Prompt::*run)(Words);
  };
  static const std::array<Builtin, 6> kBuiltins;

  void look(Words words);
  void bag(Words words);
  void record(Words words);
  void restart(Words words);
  void help(Words words);
  void quit(Words words);

  void play(const Order& order);
  void fill_in(const Form& form, Order& order) const;
  void show_changes();
  void say(const std::vector<Line>& lines) const;

  protocol::Reply send(protocol::Client& client, std::string_view command,
                       Map<FreeValue> params) const;
  Document ask(std::string_view command, Map<FreeValue> params) const;
  Document view() const;
  Value frame() const { return frame_.root()["result"]; }
  std::vector<std::string> choices_for(const Form& form, const Field& place,
                                       const std::string& typed) const;

  Surroundings around_;
  std::unique_ptr<protocol::Client> client_;
  Order start_;
  Transcript transcript_;
  Document frame_;
  std::set<fs::path> recorded_;
  bool playing_ = true;
};

}  // namespace satchel::cli
