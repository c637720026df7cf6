#include "protocol/project_path.h"

#include "base/text.h"

namespace satchel {

bool is_export(const fs::path& project) {
  return lowercase(project.extension().string()) == ".json";
}

bool is_manifest(const fs::path& project) {
  const std::string extension = lowercase(project.extension().string());
  return extension == ".yaml" || extension == ".yml";
}

}  // namespace satchel
