#include "sqlite/seal.h"

#include "sqlite/file_format.h"

namespace satchel::sqlite {
namespace {

// A record is this marker and two seals. The marker is not UTF-8, so no user's text can pass for
// it.
constexpr std::string_view kMarker = "\xFFSatchel's seal\xFF";
constexpr std::int64_t kRecordSize = kMarker.size() + 2 * sizeof(Seal);
constexpr unsigned kHalf = 32;

void append(Seal seal, std::string& bytes) {
  for (int shift = 56; shift >= 0; shift -= 8) bytes += static_cast<char>(seal >> shift);
}

std::optional<SealRecord> parse(std::string_view bytes) {
  if (bytes.size() != kRecordSize || !bytes.starts_with(kMarker)) return std::nullopt;
  return SealRecord{number_at<Seal>(bytes, kMarker.size()),
                    number_at<Seal>(bytes, kMarker.size() + sizeof(Seal))};
}

// 0 if the table is not there yet.
std::int64_t page_of_seal(Database& database) {
  return database.integer("SELECT rootpage FROM sqlite_schema WHERE name = 'seal'");
}

}  // namespace

std::optional<SealRecord> SealRecord::in_page(const ByteSource& file, std::int64_t offset,
                                              std::int64_t page_size) {
  return parse(file(offset + page_size - kRecordSize, kRecordSize));
}

void renew_seal(Database& database, std::uint32_t random) {
  const Seal previous = committed_seal(database);
  if (previous == kNoSeal)
    database.run_script("CREATE TABLE IF NOT EXISTS seal (record BLOB NOT NULL) STRICT");
  const Seal count = (previous >> kHalf) + 1;
  std::string record(kMarker);
  append(previous, record);
  append(count << kHalf | random, record);
  database.run("REPLACE INTO seal (rowid, record) VALUES (1, ?)", Blob{record});
}

Seal committed_seal(Database& database) {
  if (page_of_seal(database) == 0) return kNoSeal;
  Query row = database.query("SELECT record FROM seal");
  return row.next() ? parse(row.bytes(0)).value_or(SealRecord()).current : kNoSeal;
}

Seal seal_on_disk(Database& database) {
  const std::int64_t page = page_of_seal(database);
  if (page == 0) return kNoSeal;
  const ByteSource file = database.file();
  const std::int64_t size = Header(file).page_size();
  return SealRecord::in_page(file, (page - 1) * size, size).value_or(SealRecord()).current;
}

std::set<Seal> seals_in_file(const ByteSource& file) {
  const std::int64_t size = Header(file).page_size();
  std::set<Seal> seals;
  for (std::int64_t offset = 0; size > 0 && !file(offset, 1).empty(); offset += size) {
    if (const auto record = SealRecord::in_page(file, offset, size)) seals.insert(record->current);
  }
  if (seals.empty()) seals.insert(kNoSeal);
  return seals;
}

}  // namespace satchel::sqlite
