#include <fmt/format.h>

#include "base/json/locator.h"
#include "base/text/text.h"
#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"

namespace satchel::cli {
namespace {

int run_batch(Invocation& invocation) {
  const std::string file = invocation.required("FILE");
  std::string text = Invocation::read_input(file);
  if (trim(text).empty()) text = "[]";
  const Document document = naming_file(file, [&] { return parse_json_or_lines(std::move(text)); });

  Document list;
  if (!document.root().is_list()) {
    list.open(Value::Kind::list, {});
    list.add({}, document.root());
    list.close();
  }
  Document holder;
  const protocol::Params params = protocol::Params::wrapping(
      "commands", list.root().exists() ? list.root() : document.root(), holder);
  const protocol::Request request = invocation.request("batch", params);
  const protocol::Reply reply = invocation.editor().send(request);
  if (reply.error) throw Locator(document, file).place(*reply.error, params.value());

  invocation.show(reply, [&](Value envelope) {
    const std::string_view summary = envelope["summary"].text();
    invocation.out.line(
        {{counted(envelope["result"]["results"].size(), "command") + ": ", Tone::good},
         {std::string(summary.empty() ? "nothing changed" : summary)},
         {request.dry_run ? " (dry run: nothing was changed)" : "", Tone::notice}});
  });
  return 0;
}

}  // namespace

Verb batch_verb() {
  return {"batch",
          "Apply a file of edits as one undo step, all or nothing",
          {positional("FILE", "Requests as JSON Lines or an array; - for standard input"),
           flag("--dry-run", "Check them, but change nothing"), if_revision_option()},
          "satchel batch level.jsonl\n./make-level | satchel batch - --dry-run",
          run_batch};
}

}  // namespace satchel::cli
