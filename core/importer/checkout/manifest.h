#pragma once

#include "importer/reading/import_request.h"
#include "importer/reading/input_files.h"

// Builds a project from the team's files alone.
namespace satchel::importer {

struct BuildOptions {
  FileSource* files = &disk();
  std::optional<fs::path> folder;           // That sources are named from, if not the manifest's.
  std::optional<std::string> project_text;  // In place of the project file's.
  bool add_categories = false;
  ProgressListener on_progress;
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

}  // namespace satchel::importer
