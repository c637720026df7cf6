#include "formats/registry.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "formats/constants/constants_format.h"
#include "formats/csv/csv_format.h"
#include "formats/encoding.h"
#include "formats/json/json_format.h"
#include "formats/ldtk/ldtk_format.h"
#include "formats/lua/lua_format.h"
#include "formats/names.h"
#include "formats/sqlite/sqlite_format.h"
#include "formats/tiled/tiled_format.h"
#include "formats/unreal/unreal_format.h"
#include "formats/xlsx/xlsx_format.h"
#include "model/project/provenance.h"

namespace satchel::formats {
namespace {

// JSON must come before CSV, which takes any text that has a neutral name.
constexpr std::array kFormats{
    &kJsonFormat,   &kCsvFormat, &kTsvFormat,    &kXlsxFormat,     &kLuaFormat,   &kSqliteFormat,
    &kUnrealFormat, &kCppFormat, &kCsharpFormat, &kGdscriptFormat, &kTiledFormat, &kLdtkFormat,
};

constexpr std::string_view kPlainTextExtension = ".txt";

template <class Test>
const FileFormat* first_format(Test test) {
  for (const FileFormat* format : kFormats) {
    if (test(*format)) return format;
  }
  return nullptr;
}

bool has_extension(const fs::path& path, std::string_view extensions) {
  return !extensions.empty() && is_among(path.extension().string(), extensions);
}

std::string_view usual_extension(std::string_view extensions) {
  return extensions.substr(0, extensions.find(' '));
}

const FileFormat* readable_format_of(const fs::path& path) {
  return first_format(
      [&](const FileFormat& format) { return has_extension(path, format.read.extensions); });
}

const FileFormat& recognise_file(const fs::path& path, std::string_view bytes,
                                 const TableArea& rules) {
  const auto has_signature = [&](const FileFormat& format) {
    return !format.read.signature.empty() && bytes.starts_with(format.read.signature);
  };
  if (const FileFormat* format = first_format(has_signature)) return *format;
  if (const FileFormat* format = readable_format_of(path)) return *format;

  const UnknownFile unknown{bytes, rules,
                            !path.has_extension() || has_extension(path, kPlainTextExtension)};
  const auto recognises = [&](const FileFormat& format) {
    return format.read.recognises_file != nullptr && format.read.recognises_file(unknown);
  };
  if (const FileFormat* format = first_format(recognises)) return *format;
  throw Error(ErrorCode::invalid,
              fmt::format("{} is not a kind of file that Satchel reads; it reads {}. If this is a "
                          "table, give --delimiter for text, or --rows-at for JSON ('$' is the "
                          "whole file)",
                          quote(path.extension().string()), describe_readable_formats()));
}

const FileFormat& recognise_document(Value root) {
  const FileFormat* found = first_format([&](const FileFormat& format) {
    return format.read.recognises_document != nullptr && format.read.recognises_document(root);
  });
  return found != nullptr ? *found : kJsonFormat;
}

// The formats that have this reader, as "a, b or c".
template <class Reader>
std::string formats_with(Reader FormatReader::*reader) {
  std::vector<std::string_view> titles;
  for (const FileFormat* format : kFormats) {
    if (format->read.*reader == nullptr) continue;
    titles.push_back(format->title.empty() ? usual_extension(format->read.extensions)
                                           : format->title);
  }
  return either(titles);
}

}  // namespace

std::span<const FileFormat* const> all_formats() { return kFormats; }

SourceFile open_source_file(const fs::path& path, std::string bytes, const TableArea& rules) {
  const FileFormat& format = recognise_file(path, bytes, rules);
  if (format.read.is_binary) return {&format, path, std::move(bytes)};
  std::string text = decode_text(std::move(bytes), rules.encoding);
  if (format.read.parse == nullptr) return {&format, path, std::move(text)};
  const auto document = std::make_shared<Document>(format.read.parse(path, std::move(text)));
  return {&recognise_document(document->root()), path, {}, document};
}

std::unique_ptr<Table> read_first_table(SourceFile file, const TableRules& rules) {
  const FileFormat& format = file.document ? kJsonFormat : *file.format;
  if (format.read.tables == nullptr)
    throw Error(ErrorCode::invalid, "a look-up needs a table, and this file holds none");
  return std::move(format.read.tables(std::move(file), rules).tables.front());
}

std::string describe_place(const SourcePlace& place) {
  if (place.row == 0) return place.file;
  const FileFormat* format =
      has_extension(place.file, kPlainTextExtension) ? &kCsvFormat : readable_format_of(place.file);
  const bool has_rows = format != nullptr && format->read.numbers_rows;
  return fmt::format("{} {} {}", place.file, has_rows ? "row" : "line", place.row);
}

// A file with an unknown extension can have rows only because it was read as delimited text.
std::vector<std::int64_t> lines_of_rows(const fs::path& path, const std::string& text) {
  const FileFormat* format = readable_format_of(path);
  const FormatReader& reader = format != nullptr ? format->read : kCsvFormat.read;
  if (reader.lines_of_rows == nullptr) return {};
  return reader.lines_of_rows(text);
}

bool is_level_file_name(const fs::path& name) {
  return std::ranges::any_of(kFormats, [&](const FileFormat* format) {
    return has_extension(name, format->read.level_extensions);
  });
}

const FileFormat& project_format() { return kJsonFormat; }

const FileFormat* writable_format_named(std::string_view name) {
  return first_format([&](const FileFormat& format) {
    return format.write.items != nullptr && format.name == name;
  });
}

const FileFormat* writable_format_of(const fs::path& path) {
  return first_format(
      [&](const FileFormat& format) { return has_extension(path, format.write.extensions); });
}

std::string describe_readable_formats() {
  return fmt::format("{} tables; {} levels; {} scripts", formats_with(&FormatReader::tables),
                     formats_with(&FormatReader::levels), formats_with(&FormatReader::script));
}

std::vector<std::string_view> writable_format_names() {
  std::vector<std::string_view> names;
  for (const FileFormat* format : kFormats) {
    if (format->write.items != nullptr) names.push_back(format->name);
  }
  return names;
}

std::vector<std::string_view> writable_extensions(bool (*test)(const FileFormat&)) {
  std::vector<std::string_view> extensions;
  for (const FileFormat* format : kFormats) {
    if (!format->write.extensions.empty() && test(*format))
      extensions.push_back(usual_extension(format->write.extensions));
  }
  return extensions;
}

}  // namespace satchel::formats
