#include "protocol/dispatch/project_path.h"

#include "base/text/text.h"

namespace satchel::protocol {

bool is_export(const fs::path& project) {
  return lowercase(project.extension().string()) == ".json";
}

bool is_manifest(const fs::path& project) {
  const std::string extension = lowercase(project.extension().string());
  return extension == ".yaml" || extension == ".yml";
}

}  // namespace satchel::protocol
