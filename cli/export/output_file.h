#pragma once

#include <optional>
#include <string>

#include "base/os/files.h"

namespace satchel::cli {

// A file that an export is about to write. Exports into one folder take turns, so make this before
// reading the project: then the last export to write has also read last.
class OutputFile {
 public:
  explicit OutputFile(fs::path path);

  const fs::path& path() const { return path_; }
  const std::string& old_content() const { return old_; }

  // Whether writing this would destroy nothing.
  bool is_free_for(std::string_view content) const { return old_.empty() || old_ == content; }
  // Whether it is still just as an export for this owner left it.
  bool is_as_written(std::string_view owner) const;
  [[noreturn]] void refuse(std::string_view why) const;

  // False if it had this content already, and was left alone.
  bool write(std::string_view content) const;
  // Leaves a note beside it, by which is_as_written knows this content. The note outlasts any
  // database, so a rebuild can replace its own output.
  void sign(std::string_view content, std::string_view owner) const;
  // Makes it newer than the project, which is how make tells that it is up to date.
  void touch() const;

 private:
  fs::path note() const;

  fs::path path_;
  Descriptor turn_;
  std::string old_;
};

// Exports that are for programs, and not for editing, can be told by how they begin.
bool looks_generated(std::string_view bytes);

}  // namespace satchel::cli
