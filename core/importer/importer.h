#pragma once

#include "formats/mapping.h"
#include "importer/report.h"
#include "protocol/client.h"

namespace satchel {

struct ImportOptions {
  TableRules table;  // For every table, over whatever the mapping file says.
  std::optional<fs::path> map;
  std::optional<fs::path> save_map;
  ImportMode mode = ImportMode::upsert;
  bool add_categories = false;
  bool prune = false;
  bool dry_run = false;
  bool force = false;              // An exported project replaces even edits that are in no export.
  fs::path folder = resolve(".");  // The project's, which sources are named from.
  // Called now and then, from any thread, with the rows read so far, and the total.
  std::function<void(std::size_t, std::size_t)> on_progress;
  // Called with every file that the import reads, before it does.
  std::function<void(const fs::path&)> on_read;
  // Called after a dry run that found nothing wrong, with the project as it is and as it would be.
  std::function<void(const Project&, const Project&)> on_dry_run;
};

struct Imported {
  ImportReport report;
  std::int64_t revision = 0;
  std::string summary;

  static Imported from_reply(Value envelope);
};

// Reads tables, levels and scripts, or one exported project, on this side of the client, and sends
// them as one edit. With no files, it reads those that the mapping names. Throws every problem at
// once, each placed in its file.
Imported import_files(Client& client, const std::vector<fs::path>& files,
                      const ImportOptions& options);

// Replaces the project with an exported one or, under the table option `merge`, merges that in.
Imported import_project(Client& client, const fs::path& file, const Document& project,
                        const ImportOptions& options);

}  // namespace satchel
