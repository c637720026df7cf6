#include "store/backup.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"
#include "protocol/commands/edit/project.h"

namespace satchel::cli {
namespace {

int run_backup(Invocation& invocation) {
  const fs::path copy = invocation.required("FILE");
  const Connection& connection = invocation.connection();
  connection.require_project();
  if (!protocol::is_database(connection.project) || !protocol::is_database(copy))
    throw Error(ErrorCode::usage,
                "a backup is a copy of a database; for JSON, use `satchel export`");
  if (resolve(copy) == resolve(connection.project))
    throw Error(ErrorCode::usage, "this is the project itself; name another file");
  if (fs::exists(copy) && !invocation.has("--force"))
    throw Error(ErrorCode::conflict,
                fmt::format("{} exists; name another file, or add --force", copy.string()));
  connection.client->ask({{"project.get"}});  // Refuses a damaged file, and recovers from a crash.

  const store::Head head = store::back_up(resolve(connection.project), copy);
  const protocol::ProjectSummary summary = protocol::ProjectSummary::of(head.project);
  invocation.show(protocol::Reply::of_result(encode(summary), head.position.revision),
                  [&](Value /*reply*/) {
                    invocation.out.line(
                        {{"wrote ", Tone::good},
                         {fmt::format("{} with {}, at revision {}", copy.string(),
                                      counted(summary.items, "item"), head.position.revision)}});
                  });
  return 0;
}

}  // namespace

Verb backup_verb() {
  return {"backup",
          "Copy the database with its history and saves, even while a daemon runs",
          {positional("FILE", "The copy, which is a project itself"),
           flag("--force", "Replace the file if it exists")},
          "satchel backup monday.db",
          run_backup};
}

}  // namespace satchel::cli
