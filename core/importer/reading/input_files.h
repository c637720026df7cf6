#pragma once

#include <functional>

#include "base/os/file_source.h"
#include "model/project/provenance.h"

namespace satchel::importer {

// Reads files from another source, and notes each as an input of what is being built.
class InputFiles final : public FileSource {
 public:
  using Listener = std::function<void(const fs::path&)>;

  // Inputs are named from `folder`. `on_read` is called with each file before it is read.
  InputFiles(FileSource& source, fs::path folder, Listener on_read = {})
      : source_(source), folder_(std::move(folder)), on_read_(std::move(on_read)) {}

  std::string read(const fs::path& file) override;
  std::vector<Entry> list(const fs::path& folder) override { return source_.list(folder); }

  const Inputs& inputs() const { return inputs_; }

 private:
  FileSource& source_;
  fs::path folder_;
  Listener on_read_;
  Inputs inputs_;
};

// Returns a digest of a file's text that is the same whatever line endings git gave it.
std::string digest_of(std::string_view bytes);

// Returns the state of a file to which these bytes have just been written.
FileState state_of(const fs::path& file, std::string_view bytes);

// How to tell whether a file has changed. Its stamp (inode, size and time) is quick to get, but can
// miss an edit that keeps the size and comes within a few milliseconds of the last. That is good
// enough for a warning, but a check that can fail compares the bytes.
enum class Evidence : std::uint8_t { stamps, bytes };
bool has_changed(const fs::path& file, const FileState& state, Evidence evidence);

}  // namespace satchel::importer
