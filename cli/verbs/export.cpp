#include <fmt/format.h>

#include "base/text.h"
#include "cli/invocation.h"
#include "cli/verb.h"
#include "protocol/commands/project.h"

namespace satchel::cli {
namespace {

int run(Invocation& invocation) {
  const std::string file = invocation.required("FILE");
  if (file != "-" && !is_export(file))
    throw Error(ErrorCode::usage,
                fmt::format("export writes JSON, so {} must end in .json", quote(file)));
  const Connection& connection = invocation.connection();
  if (!connection.project_exists()) {
    throw Error(ErrorCode::unavailable,
                fmt::format("there is no project at {}; name one with --project",
                            connection.project.string()));
  }
  const bool items_only = invocation.has("--items");
  if (items_only && resolve(file) == resolve(connection.project)) {
    throw Error(ErrorCode::usage,
                "this would replace the project with its items alone; name another file");
  }

  const Project project = connection.client->snapshot();
  const std::string text = items_only ? write_items(project) : write_project(project);
  if (file == "-") {
    invocation.wants_json()
        ? invocation.out.raw_line(Reply::of_result(replace_all(text, "\n", "")).json)
        : invocation.out.raw(text);
    return 0;
  }
  replace_file(file, text);
  const ProjectSummary summary = ProjectSummary::of(project);
  invocation.show(Reply::of_result(encode(summary)), [&](Value /*reply*/) {
    const std::string objects = items_only ? "" : " and " + counted(summary.objects, "object");
    invocation.out.line(
        {{"wrote ", Tone::good},
         {fmt::format("{} with {}{}", file, counted(summary.items, "item"), objects)}});
  });
  return 0;
}

}  // namespace

Verb export_verb() {
  return {"export",
          "Write the project as sorted JSON, one record a line",
          {positional("FILE", "A .json file, or - for standard output"),
           flag("--items", "Write only the items, whole, as a JSON array")},
          "satchel export project.json\nsatchel export items.json --items",
          run};
}

}  // namespace satchel::cli
