#include <fmt/format.h>

#include "base/text/text.h"
#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"
#include "protocol/commands/edit/project.h"

namespace satchel::cli {
namespace {

// The example project of a profile. The build turns each project.json into a string literal.
std::string_view template_for(Profile profile) {
  switch (profile) {
    case Profile::adventure:
      return
#include "adventure.inc"
          ;
    case Profile::arcade:
      return
#include "arcade.inc"
          ;
    case Profile::arena:
      return
#include "arena.inc"
          ;
    case Profile::roguelike:
      return
#include "roguelike.inc"
          ;
  }
  return {};
}

// Adds the database and the session file to .gitignore. The database is only a working copy, and
// git should have the export.
void ignore_in_git(const Connection& connection) {
  const fs::path file = connection.folder() / ".gitignore";
  const std::string old = fs::exists(file) ? read_file(file) : "";
  std::string text = old;
  for (const std::string& pattern : {connection.project.filename().string() + '*',
                                     protocol::SessionFile::default_for({}).string()}) {
    if (std::ranges::count(split(old, "\r\n"), pattern) != 0) continue;
    text += (text.empty() || text.ends_with('\n') ? "" : "\n") + pattern + '\n';
  }
  if (text != old) replace_file(file, text);
}

int run_init(Invocation& invocation) {
  if (!protocol::is_database(invocation.target().database())) {
    throw Error(ErrorCode::usage,
                "init makes a database, and this is the name of an export or a manifest");
  }
  invocation.use_database();
  const std::optional<Profile> chosen = invocation.choice<Profile>("--template");
  const Document example = chosen ? parse_json(std::string(template_for(*chosen))) : Document();
  Document holder;
  const protocol::Request request = invocation.request(
      "project.init", protocol::Params::wrapping("project", example.root(), holder));
  const protocol::Reply created = invocation.client().send(request);
  if (!created.error) ignore_in_git(invocation.connection());
  invocation.show(created, [&](Value reply) {
    const auto made = decode<protocol::ProjectSummary>(reply["result"]);
    invocation.out.line(
        {{"created ", Tone::good},
         {fmt::format("{} with {} and {}", invocation.connection().project.string(),
                      counted(made.items, "item"), counted(made.objects, "object"))}});
  });
  return 0;
}

}  // namespace

Verb init_verb() {
  return {"init",
          "Create a project, empty or from an example",
          {one_of(choices_of<Profile>(), option("--template", "NAME", ""))},
          "satchel init\nsatchel init --template adventure --project dungeon.db",
          run_init};
}

}  // namespace satchel::cli
