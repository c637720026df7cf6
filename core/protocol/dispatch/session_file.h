#pragma once

#include "base/os/files.h"
#include "base/reflect/fields.h"

namespace satchel::protocol {

inline constexpr std::string_view kCommandRoute = "/v1/command";
// These two routes have no version, so that any client can look at or stop any daemon.
inline constexpr std::string_view kStatusRoute = "/daemon/status";
inline constexpr std::string_view kStopRoute = "/daemon/stop";

// How to reach a running daemon. Only its owner can read it, because the token is all it takes.
struct SessionFile {
  static constexpr std::string_view kUrlPrefix = "http://127.0.0.1:";

  std::string url;
  std::string token;
  std::int64_t pid = 0;
  std::string project;
  std::int64_t protocol = 0;
  std::string version;

  static fs::path default_for(const fs::path& project);
  // Throws `unavailable` if it is missing, is not a session file, or points off this machine.
  static SessionFile read(const fs::path& path);
  void write(const fs::path& path) const;

  int port() const;

  static void describe(Fields<SessionFile>& fields);
};

}  // namespace satchel::protocol
