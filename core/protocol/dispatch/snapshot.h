#pragma once

#include "model/project/project_file.h"

namespace satchel::protocol {

// A whole project in a request or a reply, with the file and row of each imported record. Within
// one process it is handed over as it is.
struct Snapshot {
  Project project;
};

}  // namespace satchel::protocol

namespace satchel {

template <>
struct Codec<protocol::Snapshot> : TransientCodec<protocol::Snapshot> {
  static Outline outline();
  static void read(Value in, protocol::Snapshot& out, const Reading& reading);
  static void write(const protocol::Snapshot& snapshot, const Writing& writing);
  static bool equal(const protocol::Snapshot& /*left*/, const protocol::Snapshot& /*right*/) {
    return false;
  }
};

}  // namespace satchel
