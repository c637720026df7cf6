#include "importer/reading/input_files.h"

#include <fmt/format.h>

#include "base/text/text.h"

namespace satchel::importer {
namespace {

std::string stamp_of(const fs::path& file) {
  const std::optional<FileStamp> stamp = FileStamp::of(file);
  return stamp ? fmt::format("{}:{}:{}", stamp->inode, stamp->size, stamp->modified_ns) : "";
}

}  // namespace

std::string InputFiles::read(const fs::path& file) {
  if (on_read_) on_read_(file);
  // The stamp is taken first, so that an edit during the read is noticed later.
  std::string stamp = stamp_of(file);
  std::string bytes = source_.read(file);
  inputs_.try_emplace(source_name(file, folder_), FileState{digest_of(bytes), std::move(stamp)});
  return bytes;
}

std::string digest_of(std::string_view bytes) {
  bytes = without_byte_order_mark(bytes);
  const bool has_returns = bytes.find('\r') != std::string_view::npos;
  return (has_returns ? Digest::of(replace_all(bytes, "\r\n", "\n")) : Digest::of(bytes)).hex();
}

FileState state_of(const fs::path& file, std::string_view bytes) {
  return {digest_of(bytes), stamp_of(file)};
}

bool has_changed(const fs::path& file, const FileState& state, Evidence evidence) {
  if (evidence == Evidence::stamps && stamp_of(file) == state.stamp) return false;
  return !fs::is_regular_file(file) || digest_of(read_file(file)) != state.digest;
}

}  // namespace satchel::importer
