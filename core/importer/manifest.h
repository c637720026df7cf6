#pragma once

#include "importer/import_request.h"
#include "importer/input_files.h"

// Builds a project from the team's files alone.
namespace satchel {

struct BuildOptions {
  FileSource* files = &disk();
  std::optional<fs::path> folder;           // That sources are named from, if not the manifest's.
  std::optional<std::string> project_text;  // In place of the project file's.
  bool add_categories = false;
  Progress on_progress;
  InputFiles::Listener on_read;
};

struct Build {
  Project project;
  Inputs inputs;
  ImportReport report;
};

// Puts the manifest's tables, levels and scripts over its project file. What that file holds of
// sources that no longer give it is left out. Throws every problem at once, each placed in its
// file.
Build build_manifest(const fs::path& manifest, const BuildOptions& options = {});

// A manifest or an export.
Project read_project_from(const fs::path& file, FileSource& files = disk());

}  // namespace satchel
