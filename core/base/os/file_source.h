#pragma once

#include <vector>

#include "base/os/files.h"

namespace satchel {

// Where a project's source files are read from: the disk, or a commit. Readers take all their files
// from one, so that it can also note which files the content depends on.
class FileSource {
 public:
  struct Entry {
    fs::path path;
    bool is_folder = false;
  };

  FileSource() = default;
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  virtual ~FileSource() = default;

  // Throws `unavailable` if there is no such file.
  virtual std::string read(const fs::path& file) = 0;
  // What is directly in a folder, sorted by name. Nothing if there is no such folder.
  virtual std::vector<Entry> list(const fs::path& folder) = 0;
};

FileSource& disk();

bool is_glob(std::string_view pattern);

// The files that a pattern matches, sorted. `*` and `?` match within a name, and `**` matches any
// number of folders. Neither matches a name that starts with a dot. Only `pattern` is a pattern:
// `folder` is taken as it is. A pattern with no wildcard gives its file, whether or not it exists.
std::vector<fs::path> glob(FileSource& files, const fs::path& folder, const std::string& pattern);

}  // namespace satchel
