#pragma once

#include <algorithm>

#include "sqlite/sqlite.h"

// What Satchel reads of SQLite's files for itself. The offsets are those of "Database File Format"
// in SQLite's documentation.
namespace satchel::sqlite {

// A big-endian number, or 0 beyond the end.
template <class Number = std::uint32_t>
Number number_at(std::string_view bytes, std::size_t offset) {
  Number number = 0;
  for (const char byte : bytes.substr(std::min(offset, bytes.size()), sizeof number))
    number = number << 8U | static_cast<unsigned char>(byte);
  return number;
}

// The start of a database's first page. It is all zeros if the file is too short to have one.
class Header {
 public:
  explicit Header(const ByteSource& file, std::int64_t offset = 0) : bytes_(file(offset, kSize)) {
    bytes_.resize(kSize);
  }

  std::int64_t page_size() const {
    const std::int64_t stored = number_at(bytes_, kPageSize) >> 16U;
    return stored == 1 ? 65'536 : stored;
  }
  std::int64_t file_size() const { return page_size() * number_at(bytes_, kPageCount); }
  bool uses_write_ahead_log() const { return bytes_[kWriteVersion] == 2; }
  // Rises with each commit that uses a rollback journal.
  std::uint32_t changes() const { return number_at(bytes_, kChangeCounter); }

  bool operator==(const Header&) const = default;

 private:
  static constexpr std::int64_t kSize = 100;
  static constexpr std::size_t kPageSize = 16;
  static constexpr std::size_t kWriteVersion = 18;
  static constexpr std::size_t kChangeCounter = 24;
  static constexpr std::size_t kPageCount = 28;

  std::string bytes_;
};

// The start of a rollback journal. Records follow it, each a page's number, its old content and a
// checksum.
class JournalHeader {
 public:
  explicit JournalHeader(const ByteSource& journal) : bytes_(journal(0, kSize)) {}

  // SQLite writes the first bytes last, before it touches the database, and ignores a journal
  // without them.
  bool is_playable() const { return number_at(bytes_, 0) != 0; }
  // A random number that SQLite draws for each journal.
  std::uint32_t nonce() const { return number_at(bytes_, kNonce); }
  bool began_with_empty_file() const { return number_at(bytes_, kOldPageCount) == 0; }
  std::int64_t page_size() const { return number_at(bytes_, kPageSize); }

  std::int64_t offset_of_record(std::int64_t index) const {
    return number_at(bytes_, kSectorSize) + index * (page_size() + 2 * kNumberSize);
  }
  std::int64_t offset_of_page(std::int64_t index) const {
    return offset_of_record(index) + kNumberSize;
  }

  static constexpr std::int64_t kNumberSize = 4;

 private:
  static constexpr std::int64_t kSize = 28;
  static constexpr std::size_t kNonce = 12;
  static constexpr std::size_t kOldPageCount = 16;
  static constexpr std::size_t kSectorSize = 20;
  static constexpr std::size_t kPageSize = 24;

  std::string bytes_;
};

}  // namespace satchel::sqlite
