#pragma once

#include "model/project_file.h"

namespace satchel {

// A whole project in a request or a reply, with the file and row of each imported record. Within
// one process it is handed over as it is.
struct Snapshot {
  Project project;
};

template <>
struct Codec<Snapshot> : TransientCodec<Snapshot> {
  static Outline outline();
  static void read(Value in, Snapshot& out, const Reading& reading);
  static void write(const Snapshot& snapshot, const Writing& writing);
  static bool equal(const Snapshot& /*left*/, const Snapshot& /*right*/) { return false; }
};

}  // namespace satchel
