#include "formats/xlsx/zip.h"

#include <fmt/format.h>
#include <zip.h>

#include "base/error.h"
#include "base/text/text.h"

namespace satchel::formats {
namespace {

// Sheets shrink about tenfold, and very repetitive ones thirtyfold.
constexpr std::size_t kMostInflation = 200;
constexpr std::size_t kAlwaysAllowed = std::size_t{16} << 20U;

}  // namespace

void Zip::Close::operator()(zip* archive) const { zip_discard(archive); }

Zip::Zip(std::string_view bytes)
    : allowance_(std::min(kMaxInflatedBytes, kAlwaysAllowed + kMostInflation * bytes.size())) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (archive_) return;
  zip_source_free(source);
  throw Error(ErrorCode::invalid,
              "this is not an .xlsx workbook: it may be cut short, have a password, or be in an "
              "older format; save it again as .xlsx");
}

std::optional<std::string> Zip::read(const std::string& name) {
  zip_stat_t member;
  if (zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &member) != 0) return std::nullopt;
  if (member.size > allowance_) {
    throw Error(
        ErrorCode::too_large,
        fmt::format("its part {} inflates to {} MiB, past the limit for a workbook of this size",
                    quote(name), member.size >> 20U));
  }
  allowance_ -= member.size;
  // Asking for one byte more reaches the end, where the checksum is verified.
  std::string bytes(member.size + 1, '\0');
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen_index(archive_.get(), member.index, 0), zip_fclose);
  char end = 0;
  if (!file || !std::cmp_equal(zip_fread(file.get(), bytes.data(), bytes.size()), member.size) ||
      zip_fread(file.get(), &end, 1) != 0)
    throw Error(ErrorCode::invalid,
                fmt::format("the workbook is damaged: its part {} cannot be read", quote(name)));
  bytes.pop_back();
  return bytes;
}

}  // namespace satchel::formats
