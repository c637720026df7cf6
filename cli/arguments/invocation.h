#pragma once

#include "cli/arguments/choices.h"
#include "cli/client/connection.h"
#include "cli/output/console.h"

namespace satchel::cli {

// One run of the program: what it was given, and the ways to reach the project and the user.
class Invocation {
 public:
  void set(std::string name, std::vector<std::string> values) {
    given_[std::move(name)] = std::move(values);
  }

  bool has(std::string_view name) const { return given_.contains(name); }
  std::vector<std::string> all(std::string_view name) const;
  std::vector<fs::path> paths(std::string_view name) const;
  std::optional<std::string> text(std::string_view name) const;
  std::string required(std::string_view name) const { return text(name).value(); }
  // These return nothing if the argument was not given, and throw a `usage` Error for a bad value.
  std::optional<std::int64_t> number(std::string_view name, std::int64_t min) const;
  std::optional<std::string_view> choice(std::string_view name,
                                         const std::vector<std::string_view>& choices) const;
  template <class Enum>
  std::optional<Enum> choice(std::string_view name) const {
    const auto chosen = choice(name, choices_of<Enum>());
    return chosen ? enum_named<Enum>(*chosen) : std::nullopt;
  }

  // Throws a `usage` Error if any of these options was given. Its message is the option's name
  // followed by `why`.
  void refuse(std::initializer_list<std::string_view> names, std::string_view why) const;
  // The text of a file, or of standard input for "-".
  static std::string read_input(const std::string& name);

  ProjectTarget target() const;
  // Opens a new connection for the caller to keep. It holds the project's lock if there is no
  // daemon.
  Connection connect(const ProjectTarget& to) const;
  // The invocation's own connection, which is opened on first use.
  Connection& connection();
  // The client for a verb that works on the database even if the files are ahead of it. The user
  // gets a warning afterwards in that case. If the verb `writes` and there is only a manifest, the
  // database is first built from it.
  protocol::Client& editor(bool writes = true);
  bool is_editing() const { return is_editing_ && connection_; }
  // From now on the project is the database, even if it does not exist yet and a manifest does.
  void use_database();
  // Makes the default database from the default manifest, if there is only the manifest.
  void make_working_copy() const;
  void disconnect() { connection_.reset(); }
  protocol::Client& client() { return *connection().client; }
  // A request with the verb's --dry-run and --if-revision.
  protocol::Request request(std::string command, protocol::Params params = {}) const;

  bool wants_json() const { return text("--format") == "json"; }
  // Prints the reply's envelope, or else calls `as_text`. Throws the error of a refusal.
  void show(const protocol::Reply& reply, const std::function<void(Value envelope)>& as_text) const;

  Console out{stdout};
  Console err{stderr};

 private:
  Map<std::vector<std::string>> given_;
  std::optional<Connection> connection_;
  bool is_editing_ = false;
};

}  // namespace satchel::cli
