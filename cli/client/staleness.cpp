#include "cli/client/staleness.h"

#include <fmt/format.h>

#include "cli/output/problems.h"

namespace satchel::cli {
namespace {

std::string remedy_for(const importer::FileStatus& status, const importer::Checkout& checkout) {
  const std::string file = checkout.path_of(status.file).string();
  const bool is_whole_manifest = protocol::is_manifest(file) && status.is_project;
  if (status.standing == importer::Standing::file_ahead && !status.is_project)
    return checkout.manifest() ? "has changed"
                               : "has changed since it was imported; import it again";
  if (status.standing == importer::Standing::file_ahead)
    return fmt::format("is ahead of the database; run `satchel import{}`",
                       checkout.manifest() ? "" : " " + file);
  if (status.standing == importer::Standing::diverged)
    return fmt::format("has changed, and so has the database; run `satchel import{}`",
                       is_whole_manifest ? "" : " " + file + " --merge");
  if (!status.is_project) return "differs from the database; make it the same, or import it again";
  const std::optional<fs::path> project = checkout.project_file();
  if (!project) return "is behind the database; give it a `project`, and export that file";
  return fmt::format(
      "is behind the database; run `satchel export {}`{}", project->string(),
      is_whole_manifest
          ? ", and if a table or level gives the value that you changed, edit that too"
          : "");
}

std::string sentence_on(const importer::FileStatus& status, const importer::Checkout& checkout) {
  return fmt::format("{} {}", checkout.path_of(status.file).string(), advice_on(status, checkout));
}

}  // namespace

std::string advice_on(const importer::FileStatus& status, const importer::Checkout& checkout) {
  if (status.standing == importer::Standing::same) return "is up to date";
  if (status.standing == importer::Standing::missing) return "is missing";
  const std::string remedy = remedy_for(status, checkout);
  return status.difference.empty() ? remedy : fmt::format("{} ({})", remedy, status.difference);
}

void require_current(const Invocation& invocation, const Connection& connection) {
  if (!protocol::is_database(connection.project)) return;
  const importer::Checkout checkout(*connection.client, connection.project);
  std::vector<std::string> sentences;
  if (const auto whole = importer::base_ahead(checkout, importer::Evidence::bytes))
    sentences.push_back(sentence_on(*whole, checkout));
  for (const importer::FileStatus& source : importer::sources_ahead(checkout))
    sentences.push_back(sentence_on(source, checkout));
  if (sentences.empty()) return;
  const std::string message = fmt::format("the database is stale: {}", fmt::join(sentences, "; "));
  if (!invocation.has("--allow-stale")) throw Error(ErrorCode::conflict, message);
  print_warning(invocation, message);
}

void warn_if_behind(const Invocation& invocation, const Connection& connection) {
  if (!protocol::is_database(connection.project)) return;
  try {
    const importer::Checkout checkout(*connection.client, connection.project);
    if (const auto whole = importer::base_ahead(checkout, importer::Evidence::stamps))
      print_warning(invocation, sentence_on(*whole, checkout));
  } catch (const Error& error) {  // The verb has done its work, and its status must say so.
    print_warning(invocation, "cannot compare the project with its files: " + error.message);
  }
}

}  // namespace satchel::cli
