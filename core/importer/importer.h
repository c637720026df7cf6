#pragma once

#include "importer/report.h"
#include "protocol/client.h"

namespace satchel {

struct ImportOptions : TableOptions {
  Mode mode = Mode::upsert;
  bool add_categories = false;
  bool dry_run = false;
  // Called now and then, from any thread, with the rows read so far, and the total.
  std::function<void(std::size_t, std::size_t)> on_progress;
};

struct Imported {
  ImportReport report;
  std::int64_t revision = 0;
  std::string summary;
};

// Reads item tables and Lua scripts, or one exported project, on this side of the client, and sends
// them as one edit. Throws every problem at once, each placed in its file.
Imported import_files(Client& client, const std::vector<fs::path>& files,
                      const ImportOptions& options);

}  // namespace satchel
