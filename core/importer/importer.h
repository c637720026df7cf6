#pragma once

#include "importer/checkout/checkout.h"
#include "importer/reading/import_request.h"

namespace satchel::importer {

struct ImportOptions {
  formats::TableRules table;  // For every table, over whatever the mapping file says.
  std::optional<fs::path> map;
  std::optional<fs::path> save_map;
  protocol::ImportMode mode = protocol::ImportMode::upsert;
  bool add_categories = false;
  bool prune = false;
  bool dry_run = false;
  bool force = false;  // A project file or manifest overwrites edits that are in no file.
  fs::path database = "unnamed.db";  // Sources are named from its folder.
  ProgressListener on_progress;
  InputFiles::Listener on_read;
  // Called after a dry run that found nothing wrong, with the project as it is and as it would be.
  std::function<void(const Project&, const Project&)> on_dry_run;
};

struct Imported {
  ImportReport report;
  std::int64_t revision = 0;
  std::string summary;
  Inputs inputs;

  static Imported from_reply(Value envelope);
};

// Reads files on this side of the client, and sends them as one edit: tables, levels and scripts,
// an exported project, or a manifest. With no files, it reads those that the mapping or the
// manifest names. Throws every problem at once, each placed in its file.
Imported import_files(protocol::Client& client, const std::vector<fs::path>& files,
                      const ImportOptions& options);

// The same, without regard to any manifest.
Imported import_sources(Checkout& checkout, const std::vector<fs::path>& files,
                        const ImportOptions& options);

// Both take in a whole project. An exported one replaces the content unless the table option
// `merge` is set, and a manifest is always merged.
Imported take_export(Checkout& checkout, const fs::path& file, const Document& project,
                     const Inputs& inputs, const ImportOptions& options);
Imported take_manifest(Checkout& checkout, const fs::path& manifest, const ImportOptions& options);

}  // namespace satchel::importer
