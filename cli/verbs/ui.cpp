#include <fmt/format.h>

#include "base/os/environment.h"
#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"
#include "cli/client/daemon_start.h"
#include "cli/client/http_client.h"
#include "cli/output/problems.h"
#include "daemon/web/documents.h"

namespace satchel::cli {
namespace {

int run_ui(Invocation& invocation) {
  invocation.make_working_copy();
  const auto [daemon, is_new] = ensure_daemon(invocation.target());
  if (const auto remark = remark_on_version(daemon)) print_warning(invocation, *remark);
  const Document issued = parse_json(signal_daemon(daemon, kTicketRoute).json);
  const std::string url = fmt::format("{}{}#ticket={}", daemon.session.url, kPageRoute,
                                      issued.root()["result"]["ticket"].text());
  if (!invocation.has("--no-open")) open_in_browser(url);
  invocation.show(protocol::Reply::of_result(encode(Map<std::string>{{"url", url}})),
                  [&, started = is_new](Value /*reply*/) {
                    invocation.out.line({{url, Tone::key}});
                    invocation.out.flush();
                    invocation.err.line(
                        {{"The link works once, within five minutes.", Tone::faint},
                         {started ? " `satchel daemon stop` ends the daemon that serves it." : "",
                          Tone::faint}});
                  });
  return 0;
}

}  // namespace

Verb ui_verb() {
  return {"ui",
          "Open the item manager and the play view in a browser",
          {flag("--no-open", "Only print the link")},
          "satchel ui\nBROWSER=firefox satchel ui",
          run_ui};
}

}  // namespace satchel::cli
