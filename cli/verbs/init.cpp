#include <fmt/format.h>

#include "base/text.h"
#include "cli/invocation.h"
#include "cli/verb.h"
#include "protocol/commands/project.h"

namespace satchel::cli {
namespace {

constexpr auto kTemplates = std::to_array<std::string_view>({
#include "adventure.inc"
    ,
#include "arcade.inc"
});

int run(Invocation& invocation) {
  const auto chosen = invocation.choice("--template", {"adventure", "arcade"});
  const Document example = chosen ? parse_json(std::string(kTemplates.at(*chosen))) : Document();
  Document holder;
  const Request request =
      invocation.request("project.init", Params::wrapping("project", example.root(), holder));
  invocation.show(invocation.client().send(request), [&](Value reply) {
    const auto made = decode<ProjectSummary>(reply["result"]);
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
          {option("--template", "NAME", "adventure or arcade")},
          "satchel init\nsatchel init --template adventure --project dungeon.db",
          run};
}

}  // namespace satchel::cli
