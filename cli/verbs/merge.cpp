#include "model/edit/merge.h"

#include "base/json/json.h"
#include "base/json/locator.h"
#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"
#include "model/project/project_file.h"

namespace satchel::cli {
namespace {

// References are left unchecked, because a manifest's project file may name what its tables give.
Project read_side(const Invocation& invocation, std::string_view argument) {
  const std::string file = invocation.required(argument);
  std::string text = read_file(file);
  if (text.empty()) return {};  // Git's base for a file that both branches added.
  return naming_file(file, [&] {
    const Document document = parse_json(std::move(text));
    Draft draft{Project()};
    decode<ProjectFile>(document.root()).replace(draft, Path());
    throw_if_any(draft.problems());
    return draft.project();
  });
}

// A listing is kept unless it was in the base, and one side has taken it out.
ImportedRecords merge_imported(const Project& base, const Project& ours, const Project& theirs) {
  ImportedRecords before = imported_records(base);
  ImportedRecords our_groups = imported_records(ours);
  ImportedRecords their_groups = imported_records(theirs);
  ImportedRecords merged;
  for (const ImportedRecords& side : {our_groups, their_groups}) {
    for (const auto& [fields, keys] : side) {
      for (const std::string& key : keys) {
        const auto is_in = [&, &group = fields](ImportedRecords& groups) {
          return std::ranges::binary_search(groups[group], key);
        };
        if (!is_in(before) || (is_in(our_groups) && is_in(their_groups)))
          merged[fields].push_back(key);
      }
    }
  }
  return merged;
}

int run_merge(Invocation& invocation) {
  const Project base = read_side(invocation, "BASE");
  const Project ours = read_side(invocation, "OURS");
  const Project theirs = read_side(invocation, "THEIRS");
  Merged merged = merge(base, ours, theirs, {"ours", "theirs"});
  if (!merged.conflicts.empty()) throw Error(ErrorCode::conflict, std::move(merged.conflicts));
  forget_imported_records(merged.project);
  add_imported_records(merged.project, merge_imported(base, ours, theirs));
  replace_file(invocation.required("OURS"), write_project(merged.project));
  invocation.show(protocol::Reply::of_result("{}"), [](Value /*reply*/) {});
  return 0;
}

}  // namespace

Verb merge_verb() {
  return {"merge",
          "Merge two exported projects field by field, as a merge driver for git",
          {positional("BASE", "The export that both began from"),
           positional("OURS", "Our export, which the result replaces"),
           positional("THEIRS", "Their export")},
          "git config merge.satchel.driver 'satchel merge %O %A %B'",
          run_merge};
}

}  // namespace satchel::cli
