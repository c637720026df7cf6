#pragma once

#include "base/reflect/lazy.h"

namespace satchel::formats {

// What one table or level gives: records of one kind, each as a patch, that know their places.
struct FileRecords {
  const Domain* domain = nullptr;
  Sequence<Value> patches;
  std::vector<std::int64_t> rows;  // Or lines, one for each.
  // The cell behind a path into a record, as a problem with no message and no file.
  std::function<Problem(std::size_t index, std::span<const std::string> path)> place;

  // For whole records, which go as they are.
  template <class T>
  static FileRecords of(const std::vector<T>& records) {
    return of_json(T::kDomain, encode(records, true));
  }
  static FileRecords of_json(const Domain& domain, std::string list);
};

}  // namespace satchel::formats
