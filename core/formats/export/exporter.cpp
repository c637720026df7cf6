#include "formats/export/exporter.h"

#include "base/os/system.h"
#include "formats/export/writers.h"
#include "formats/names.h"

namespace satchel::formats {

std::string write_json(const ItemRows& items) {
  std::string out = "[";
  std::string_view separator = "\n";
  items.for_each_text(
      [&](std::string_view item) { out.append(std::exchange(separator, "\n,\n")).append(item); });
  return out += "\n]\n";
}

std::string through_a_file(const std::function<void(const fs::path&)>& write) {
  std::error_code failure;
  const fs::path temporary = fs::temp_directory_path(failure);
  if (failure)
    throw Error(ErrorCode::unavailable, "cannot use the folder in TMPDIR: " + failure.message());
  struct Folder {
    fs::path path;
    ~Folder() {
      std::error_code ignored;
      fs::remove_all(path, ignored);
    }
  } folder{temporary / ("satchel-" + random_hex(8))};
  if (!fs::create_directory(folder.path, failure)) throw_system_error("create", folder.path);
  fs::permissions(folder.path, fs::perms::owner_all);
  write(folder.path / "export");
  return read_file(folder.path / "export");
}

std::optional<ExportFormat> format_of(const fs::path& file) {
  // In the order of the formats. Unreal's table is a .csv too, so it must be asked for.
  constexpr auto kExtensions = std::to_array<std::string_view>(
      {".json", ".csv", ".tsv", ".xlsx", ".lua", ".sqlite .sqlite3 .db", ".csv", ".h .hpp .hh .hxx",
       ".cs", ".gd"});
  for (std::size_t index = 0; index < kExtensions.size(); ++index) {
    if (is_among(file.extension().string(), kExtensions.at(index)))
      return static_cast<ExportFormat>(index);
  }
  return std::nullopt;
}

std::string export_items(const Project& project, ExportFormat format,
                         const ExportOptions& options) {
  const bool is_sheet =
      format == ExportFormat::csv || format == ExportFormat::tsv || format == ExportFormat::xlsx;
  if (options.map && !is_sheet)
    throw Error(ErrorCode::usage,
                "--map gives headers to a .csv, .tsv or .xlsx file, and this is none of them");
  const ItemRows items(project, options);
  switch (format) {
    case ExportFormat::json:
      return write_json(items);
    case ExportFormat::csv:
      return write_delimited(
          Sheet(items, options.map, true),
          options.map && options.map->delimiter ? character_of(*options.map->delimiter) : ',');
    case ExportFormat::tsv:
      return write_delimited(Sheet(items, options.map, true), '\t');
    case ExportFormat::xlsx:
      return write_workbook(Sheet(items, options.map, false), project.inventory().categories);
    case ExportFormat::lua:
      return write_lua(items);
    case ExportFormat::sqlite:
      return write_database(items);
    case ExportFormat::unreal:
      return write_unreal_table(items);
    default:
      return write_constants(project, format);
  }
}

}  // namespace satchel::formats
