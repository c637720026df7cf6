#pragma once

#include <optional>
#include <string>

#include "base/os/files.h"

namespace satchel::cli {

// A file that an export is about to write. It locks the file's folder, so exports into one folder
// take turns. Create it before reading the project, so that the last export to write has the newest
// content.
class OutputFile {
 public:
  explicit OutputFile(fs::path path);

  const fs::path& path() const { return path_; }
  const std::string& old_content() const { return old_; }

  // Whether the file is absent, is empty, or has this content already.
  bool is_free_for(std::string_view content) const { return old_.empty() || old_ == content; }
  // Whether the file is unchanged since sign() was called with this owner.
  bool is_as_written(std::string_view owner) const;
  [[noreturn]] void refuse(std::string_view why) const;

  // Returns false, and leaves the file alone, if it has this content already.
  bool write(std::string_view content) const;
  // Writes a checksum to a hidden file beside it, for is_as_written. The checksum is not kept in
  // the database, so that a rebuilt database can still replace its own output.
  void sign(std::string_view content, std::string_view owner) const;
  // Makes it newer than the project, which is how make tells that it is up to date.
  void touch() const;

 private:
  fs::path note() const;

  fs::path path_;
  Descriptor turn_;
  std::string old_;
};

// Whether the bytes start like an export that is meant for programs, which nobody edits by hand.
bool looks_generated(std::string_view bytes);

}  // namespace satchel::cli
