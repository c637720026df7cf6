#include "sqlite/logs.h"

#include <algorithm>
#include <memory>

#include "base/os/random_access_file.h"
#include "sqlite/file_format.h"

namespace satchel::sqlite {
namespace {

ByteSource bytes_of(const fs::path& path) {
  const auto file = std::make_shared<RandomAccessFile>(path);
  return [file](std::int64_t offset, std::int64_t size) { return file->read(offset, size); };
}

bool bears_one_of(const ByteSource& file, const std::set<Seal>& seals) {
  return std::ranges::any_of(seals_in_file(file), [&](Seal seal) { return seals.contains(seal); });
}

// The seals before and after each transaction in a write-ahead log.
std::set<Seal> seals_in_log(const ByteSource& log) {
  constexpr std::int64_t kLogHeaderSize = 32;
  constexpr std::int64_t kPageSize = 8;
  constexpr std::int64_t kSaltsOfLog = 16;
  constexpr std::int64_t kFrameHeaderSize = 24;
  constexpr std::int64_t kSaltsOfFrame = 8;
  constexpr std::int64_t kSaltsSize = 8;

  std::set<Seal> seals;
  const std::string header = log(0, kLogHeaderSize);
  if (header.empty()) return seals;
  const std::int64_t page_size = number_at(header, kPageSize);
  const std::string salts = header.substr(kSaltsOfLog, kSaltsSize);
  // Frames with other salts are left from before the log last started again.
  for (std::int64_t frame = kLogHeaderSize; log(frame + kSaltsOfFrame, kSaltsSize) == salts;
       frame += kFrameHeaderSize + page_size) {
    if (const auto record = SealRecord::in_page(log, frame + kFrameHeaderSize, page_size))
      seals.insert({record->previous, record->current});
  }
  return seals;
}

// A log's own file is as the log found it, or as a checkpoint of some of the log left it. A log
// that another program or an earlier Satchel wrote has no seals, and is trusted.
bool log_belongs_to(const ByteSource& file, const ByteSource& log) {
  if (!Header(file).uses_write_ahead_log()) return false;
  const std::set<Seal> seals = seals_in_log(log);
  return seals.empty() || bears_one_of(file, seals);
}

// Whether the journal's own transaction wrote the seal that the file bears.
bool was_sealed_by(const ByteSource& file, const JournalHeader& journal) {
  return std::ranges::any_of(seals_in_file(file), [&](Seal seal) {
    return seal != kNoSeal && static_cast<std::uint32_t>(seal) == journal.nonce();
  });
}

bool is_cut_short(const ByteSource& file) {
  const std::int64_t size = Header(file).file_size();
  return size == 0 || file(size - 1, 1).empty();
}

// Each page of a journal's own file is either as the journal saved it, or as the transaction wrote
// it. The header and the seal are the first two that it saves.
bool journal_belongs_to(const ByteSource& file, const ByteSource& journal) {
  const JournalHeader start(journal);
  if (!start.is_playable() || was_sealed_by(file, start)) return true;
  if (start.began_with_empty_file()) return is_cut_short(file);

  const std::string first_page = journal(start.offset_of_record(0), JournalHeader::kNumberSize);
  if (number_at(first_page, 0) != 1) return true;  // Another program's, which gives no evidence.
  const Header now(file);
  const Header saved(journal, start.offset_of_page(0));
  const auto seal = SealRecord::in_page(journal, start.offset_of_page(1), start.page_size());
  // Without a seal, as from an earlier Satchel, there is only the change counter to go by.
  if (!seal) return now.changes() - saved.changes() <= 1;
  const bool header_fits = now == saved || now.changes() == saved.changes() + 1;
  return header_fits && bears_one_of(file, {seal->current});
}

void set_aside(const std::string& file) {
  std::error_code if_there_is_none;
  if (fs::is_empty(file, if_there_is_none)) fs::remove(file, if_there_is_none);
  fs::rename(file, file + ".orphaned", if_there_is_none);
}

void set_write_ahead_log_aside(const fs::path& database) {
  set_aside(database.string() + "-wal");
  std::error_code if_there_is_none;
  fs::remove(database.string() + "-shm", if_there_is_none);
}

}  // namespace

// A journal holds only old pages, which a copy that was edited apart shares. Taking the new seal
// from the journal's nonce is what tells the two apart.
void seal_transaction(Database& database, bool uses_write_ahead_log) {
  const auto random = uses_write_ahead_log
                          ? static_cast<std::uint32_t>(database.integer("SELECT random()"))
                          : JournalHeader(database.log()).nonce();
  renew_seal(database, random);
}

SealRange::SealRange(Database& database)
    : on_disk_(seal_on_disk(database)), committed_(committed_seal(database)) {}

bool SealRange::holds_for(const Database& database) const {
  std::set<Seal> seals = seals_in_log(database.log());
  seals.insert({on_disk_, committed_});
  seals.erase(seals.begin(), seals.find(on_disk_));
  return Header(database.file()).uses_write_ahead_log() && bears_one_of(database.file(), seals);
}

void set_foreign_logs_aside(const fs::path& database) {
  const std::string journal = database.string() + "-journal";
  const std::string log = database.string() + "-wal";
  const bool has_journal = FileStamp::of(journal).has_value();
  const bool has_log = FileStamp::of(log).has_value();
  if (!has_journal && !has_log) return;
  // One who may not read the files cannot tell.
  for (const std::string& path : {database.string(), journal, log}) {
    if (FileStamp::of(path) && !RandomAccessFile(path).is_open()) return;
  }
  const ByteSource file = bytes_of(database);
  if (has_log && !log_belongs_to(file, bytes_of(log))) set_write_ahead_log_aside(database);
  if (has_journal && !journal_belongs_to(file, bytes_of(journal))) set_aside(journal);
}

void set_logs_aside(const fs::path& database) {
  set_write_ahead_log_aside(database);
  set_aside(database.string() + "-journal");
}

}  // namespace satchel::sqlite
