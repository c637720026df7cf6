#pragma once

#include "base/reflect/lazy.h"

namespace satchel::formats {

// The records that were read from one table or level. They are of one kind, and each is a merge
// patch.
struct FileRecords {
  const Domain* domain = nullptr;
  Sequence<Value> patches;
  std::vector<std::int64_t> rows;  // The row or line of each record in its file.
  // Finds the cell that gave the value at a path in a record. The result is a problem whose message
  // and file are left for the caller to fill in.
  std::function<Problem(std::size_t index, std::span<const std::string> path)> place;

  // For records that are complete, and are not patches to existing ones.
  template <class T>
  static FileRecords of(const std::vector<T>& records) {
    return of_json(T::kDomain, encode(records, true));
  }
  static FileRecords of_json(const Domain& domain, std::string list);
};

}  // namespace satchel::formats
