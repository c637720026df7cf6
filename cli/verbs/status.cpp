#include <fmt/format.h>

#include "base/text/text.h"
#include "cli/arguments/verb.h"
#include "cli/client/staleness.h"
#include "protocol/commands/edit/project.h"

namespace satchel::cli {
namespace {

struct Status : protocol::ProjectSummary {
  importer::Standing standing{};
  bool unexported_edits = false;
  bool daemon = false;
  std::vector<importer::FileStatus> files;

  static void describe(Fields<Status>& fields) {
    fields.add("standing", &Status::standing, "Of the database and all its files together");
    fields.add("unexported_edits", &Status::unexported_edits,
               "Whether the database has changed since it last took or wrote its files");
    fields.add("daemon", &Status::daemon, "Whether a daemon has the project");
    fields.add("hash", &Status::hash, "Of the content");
    fields.add("items", &Status::items, "How many");
    fields.add("objects", &Status::objects, "How many");
    fields.add("files", &Status::files, "The manifest or the project file, and then sources");
  }
};

void print_status(const Console& out, const Status& status, const Connection& connection,
                  const importer::Checkout& checkout) {
  out.line({{connection.project.string(), Tone::strong},
            {connection.project_exists()
                 ? fmt::format(": {} and {}, at revision {}{}", counted(status.items, "item"),
                               counted(status.objects, "object"), checkout.revision(),
                               status.daemon ? ", with a daemon" : "")
                 : " does not exist yet"}});
  std::vector<Line> rows;
  rows.reserve(status.files.size());
  for (const importer::FileStatus& file : status.files)
    rows.push_back({{checkout.path_of(file.file).string()},
                    {advice_on(file, checkout),
                     file.standing == importer::Standing::same ? Tone::faint : Tone::notice}});
  out.table(rows, 2);
  constexpr auto kVerdicts = std::to_array<std::string_view>(
      {"the database and the files are in step",
       "the database is ahead: it has edits that the files do not give",
       "the files are ahead of the database", "the database and the files have both changed"});
  out.line({{std::string(kVerdicts.at(static_cast<std::size_t>(status.standing))),
             status.standing == importer::Standing::same ? Tone::good : Tone::notice}});
}

// With no database, nothing can be out of step, but the manifest must build.
int show_manifest(Invocation& invocation) {
  const Connection& connection = invocation.connection();
  Status status{connection.client->result_of<protocol::ProjectSummary>({{"project.get"}})};
  status.files.push_back({connection.project.filename().string(), true});
  invocation.show(protocol::Reply::of_result(encode(status), 0), [&](Value /*reply*/) {
    invocation.out.line(
        {{connection.project.string(), Tone::strong},
         {fmt::format(": {} and {}, from {} and no database", counted(status.items, "item"),
                      counted(status.objects, "object"),
                      counted(connection.inputs.size(), "file"))}});
  });
  return 0;
}

int run_status(Invocation& invocation) {
  const Connection& connection = invocation.connection();
  if (protocol::is_export(connection.project))
    throw Error(ErrorCode::usage,
                "status compares a database with its files; name one with --project");
  if (protocol::is_manifest(connection.project)) return show_manifest(invocation);
  const importer::Checkout checkout(*connection.client, connection.project);
  importer::Comparison comparison = importer::compare_with_files(checkout);
  if (invocation.has("--check") && comparison.files.empty()) connection.require_project();
  const bool has_edits =
      comparison.standing != importer::Standing::same && checkout.known().has_edits;
  const Status status{connection.client->result_of<protocol::ProjectSummary>({{"project.get"}}),
                      comparison.standing, has_edits, connection.is_daemon,
                      std::move(comparison.files)};
  invocation.show(
      protocol::Reply::of_result(encode(status), checkout.revision()),
      [&](Value /*reply*/) { print_status(invocation.out, status, connection, checkout); });
  return invocation.has("--check") && status.standing != importer::Standing::same ? 1 : 0;
}

}  // namespace

Verb status_verb() {
  return {"status",
          "Say whether the database or its files are ahead",
          {flag("--check", "Exit 1 unless they are in step")},
          "satchel status",
          run_status};
}

}  // namespace satchel::cli
