#pragma once

#include <optional>
#include <set>

#include "sqlite/sqlite.h"

// A seal is a number that tells one state of a project file from every other, even from a copy that
// was edited apart. Each transaction replaces it. It is the one row of the table `seal`, and so
// lies at the end of a page, where it can be read from a file or a log without opening either.
namespace satchel::sqlite {

// The high half counts transactions, so a later seal is greater. The low half is random.
using Seal = std::uint64_t;

// What a file bears until its first edit, if an earlier version of Satchel made it.
inline constexpr Seal kNoSeal = 0;

struct SealRecord {
  Seal previous = kNoSeal;
  Seal current = kNoSeal;

  // Nothing unless the page at this offset is the seal's.
  static std::optional<SealRecord> in_page(const ByteSource& file, std::int64_t offset,
                                           std::int64_t page_size);
};

// Replaces the seal, inside a transaction, with one whose low half is `random`.
void renew_seal(Database& database, std::uint32_t random);

// The seal of the last commit, and that of the file itself, which lags while there is a log.
Seal committed_seal(Database& database);
Seal seal_on_disk(Database& database);

// The seals in a file that may be half written, or else kNoSeal. There are several if the seal's
// page was being moved.
std::set<Seal> seals_in_file(const ByteSource& file);

}  // namespace satchel::sqlite
