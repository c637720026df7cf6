#pragma once

#include "sqlite/seal.h"

// The files that SQLite keeps beside a database: a rollback journal, or a write-ahead log. It plays
// them into whichever file has the name, and so ruins one that took another's place. Seals tell
// whose they are.
namespace satchel::sqlite {

// Ties the journal or the log to its file. It must be the first write after BEGIN but for one to
// the header, so that a journal starts with those two pages.
void seal_transaction(Database& database, bool uses_write_ahead_log);

// The seals that an open file with a write-ahead log can come to bear by checkpoints.
class SealRange {
 public:
  SealRange() = default;
  explicit SealRange(Database& database);

  // Whether the file is still the one that the log continues. Another program's checkpoint writes
  // to the file too, but only takes it forwards.
  bool holds_for(const Database& database) const;

 private:
  Seal on_disk_ = kNoSeal;
  Seal committed_ = kNoSeal;
};

// Renames what a crash left beside a file that has since been replaced, as by a backup.
void set_foreign_logs_aside(const fs::path& database);
// For a database that is about to be replaced, or has been.
void set_logs_aside(const fs::path& database);

}  // namespace satchel::sqlite
