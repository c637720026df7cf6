#include "formats/export/exporter.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "formats/export/item_rows.h"
#include "formats/registry.h"

namespace satchel::formats {

std::string export_items(const Project& project, const FileFormat& format,
                         const ExportOptions& options) {
  if (options.map && !format.write.takes_mapping) {
    const auto takes_mapping = [](const FileFormat& other) { return other.write.takes_mapping; };
    throw Error(ErrorCode::usage,
                fmt::format("--map gives headers to a {} file, and this is none of them",
                            either(writable_extensions(takes_mapping))));
  }
  return format.write.items(ItemRows(project, options));
}

}  // namespace satchel::formats
