#pragma once

#include "base/os/files.h"

// A project is a database, an export or a manifest, and its extension says which.
namespace satchel::protocol {

inline constexpr std::string_view kUsualDatabase = "satchel.db";
inline constexpr std::string_view kUsualManifest = "satchel.yaml";
inline constexpr std::string_view kUsualExport = "project.json";

bool is_export(const fs::path& project);
bool is_manifest(const fs::path& project);
inline bool is_database(const fs::path& project) {
  return !is_export(project) && !is_manifest(project);
}

}  // namespace satchel::protocol
