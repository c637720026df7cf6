#include "base/json/locator.h"
#include "importer/checkout/manifest.h"
#include "importer/importer.h"

// Takes a whole project into the database: an export, or what a manifest builds.
namespace satchel::importer {
namespace {

Imported take(Checkout& checkout, const fs::path& file, protocol::TakeParams params,
              const ImportOptions& options) {
  params.if_base = checkout.known().base.hash;
  params.force = options.force;
  // The first content of a database is all new, which needs no list.
  params.explain =
      options.dry_run || (params.merge && checkout.known().hash != Project().hash().hex());
  // A dry run shows what a replacement would do, even if it would be refused.
  const bool needs_consent = options.dry_run && !params.merge && !params.force;
  if (needs_consent) params.force = true;
  if (options.on_dry_run && options.dry_run) params.preview = true;

  const Document reply = naming_file(file.string(), [&] {
    return checkout.client().ask({{"files.take", protocol::Params::of(params)}, options.dry_run});
  });
  Imported imported = Imported::from_reply(reply.root());
  if (needs_consent && !imported.report.overwritten.empty())
    imported.report.warnings.emplace_back(
        "the database has edits that were never exported, so this import needs --merge or --force");
  if (params.preview)
    options.on_dry_run(checkout.client().snapshot(),
                       decode<protocol::Snapshot>(reply.root()["result"]["preview"]).project);
  return imported;
}

}  // namespace

Imported take_export(Checkout& checkout, const fs::path& file, const Document& project,
                     const Inputs& inputs, const ImportOptions& options) {
  protocol::TakeParams params;
  try {
    params.content = {read_project(project.root())};
  } catch (const Error& error) {
    throw Locator(project, file.string()).place(error, project.root());
  }
  params.merge = options.table.merge;
  if (!checkout.manifest() && checkout.would_follow(file)) params.file = checkout.name_of(file);
  params.inputs = inputs;
  return take(checkout, file, std::move(params), options);
}

Imported take_manifest(Checkout& checkout, const fs::path& manifest, const ImportOptions& options) {
  Build build = build_manifest(manifest, {.folder = checkout.folder(),
                                          .add_categories = options.add_categories,
                                          .on_progress = options.on_progress,
                                          .on_read = options.on_read});
  protocol::TakeParams params{{checkout.name_of(manifest), build.inputs}, {build.project}};
  params.merge = options.table.merge || !options.force;
  Imported imported = take(checkout, manifest, std::move(params), options);
  imported.report.tables = std::move(build.report.tables);
  imported.report.levels = std::move(build.report.levels);
  std::ranges::move(build.report.warnings, std::back_inserter(imported.report.warnings));
  return imported;
}

}  // namespace satchel::importer
