#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/files.h"

namespace satchel {

// A connected socket, buffered both ways, so that a small exchange is one write and one read.
class Socket {
 public:
  using Seconds = std::chrono::seconds;

  // Writing gives up if the peer takes nothing for this long.
  Socket(Descriptor descriptor, Seconds patience);
  // Nothing if no program listens there.
  static std::optional<Socket> to_loopback(int port, Seconds patience);

  // Whether there is something to read. If not yet, sends what was written, and waits.
  bool await(Seconds patience);
  // Up to `most` bytes of what has arrived, which last until the next await().
  std::string_view take(std::size_t most);
  // Whether the peer has neither sent anything nor hung up.
  bool is_quiet() const;

  // Both return false if the peer has gone or stalled.
  bool write(std::string_view bytes);
  bool flush();
  // Closing with bytes unread resets the connection, and a peer that is still sending would lose
  // the last reply. This throws its bytes away for a while first.
  void linger();

  int number() const { return descriptor_.number(); }

 private:
  bool send_all(std::string_view bytes, int flags) const;

  Descriptor descriptor_;
  Seconds read_timeout_{0};
  std::vector<char> buffer_;
  std::string_view unread_;
  std::string unsent_;
};

// Settings of a listening socket that cpp-httplib does not offer.
void allow_address_reuse(int socket);
void deepen_backlog(int socket);

}  // namespace satchel
