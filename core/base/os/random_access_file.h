#pragma once

#include "base/os/files.h"

namespace satchel {

// Reads small parts of a file that may be large, such as the header of a database. It throws no
// errors, because its callers are only finding out what the file is.
class RandomAccessFile {
 public:
  explicit RandomAccessFile(const fs::path& path);

  bool is_open() const { return static_cast<bool>(descriptor_); }
  // Returns exactly `size` bytes, or an empty string if they cannot all be read.
  std::string read(std::int64_t offset, std::int64_t size) const;

 private:
  Descriptor descriptor_;
};

}  // namespace satchel
