#pragma once

#include "protocol/commands/edit/import.h"
#include "protocol/dispatch/snapshot.h"
#include "store/base.h"

// The database beside the team's files. File names are only labels here: the client opens the
// files.
namespace satchel::protocol {

struct KnownFiles {
  std::string hash;
  bool has_edits = false;
  store::Base base;
  std::vector<PastImport> imports;
  Map<std::vector<std::string>> sources;

  static void describe(Fields<KnownFiles>& fields);
};

// Names the files that some content was read from, or was written to.
struct FilesParams {
  std::optional<std::string> file;
  Inputs inputs;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields
        .add("file", &FilesParams::file,
             "The manifest or project file that is the base from now on; none for a copy")
        .name(4096);
    fields.add("inputs", &FilesParams::inputs, "Every file that it was read from");
  }
};

struct TakeParams : FilesParams {
  Snapshot content;
  bool merge = false;
  bool force = false;
  bool explain = false;
  bool preview = false;
  std::optional<std::string> if_base;

  static void describe(Fields<TakeParams>& fields);
};

struct MarkParams : FilesParams {
  std::int64_t revision = 0;
  std::optional<Snapshot> built;

  static void describe(Fields<MarkParams>& fields);
};

}  // namespace satchel::protocol
