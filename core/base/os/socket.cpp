#include "base/os/socket.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <bit>
#include <cerrno>
#include <utility>

namespace satchel {
namespace {

constexpr std::size_t kBufferSize = 32 << 10;
constexpr Socket::Seconds kLinger{5};

void turn_on(int socket, int level, int option) {
  const int on = 1;
  ::setsockopt(socket, level, option, &on, sizeof on);
}

void set_timeout(int socket, int direction, Socket::Seconds seconds) {
  const timeval timeout{seconds.count(), 0};
  ::setsockopt(socket, SOL_SOCKET, direction, &timeout, sizeof timeout);
}

}  // namespace

Socket::Socket(Descriptor descriptor, Seconds patience)
    : descriptor_(std::move(descriptor)), buffer_(kBufferSize) {
  set_timeout(number(), SO_SNDTIMEO, patience);
  turn_on(number(), IPPROTO_TCP, TCP_NODELAY);
}

std::optional<Socket> Socket::to_loopback(int port, Seconds patience) {
  Socket socket(Descriptor(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)), patience);
  const auto address = std::bit_cast<sockaddr>(
      sockaddr_in{AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}});
  if (::connect(socket.number(), &address, sizeof address) != 0) return std::nullopt;
  return socket;
}

bool Socket::await(Seconds patience) {
  if (!unread_.empty()) return true;
  flush();  // A peer that has stopped reading may still have said why.
  if (std::exchange(read_timeout_, patience) != patience)
    set_timeout(number(), SO_RCVTIMEO, patience);
  ssize_t size = 0;
  do {
    size = ::recv(number(), buffer_.data(), buffer_.size(), 0);
  } while (size < 0 && errno == EINTR);
  unread_ = std::string_view(buffer_.data(), std::max<ssize_t>(size, 0));
  return size > 0;
}

std::string_view Socket::take(std::size_t most) {
  const std::string_view taken = unread_.substr(0, most);
  unread_.remove_prefix(taken.size());
  return taken;
}

bool Socket::is_quiet() const {
  char next = 0;
  return unread_.empty() && ::recv(number(), &next, 1, MSG_PEEK | MSG_DONTWAIT) < 0 &&
         errno == EAGAIN;
}

bool Socket::write(std::string_view bytes) {
  if (bytes.size() > kBufferSize)
    return send_all(std::exchange(unsent_, {}), MSG_MORE) && send_all(bytes, 0);
  unsent_ += bytes;
  return true;
}

bool Socket::flush() {
  const bool sent = send_all(unsent_, 0);
  unsent_.clear();
  return sent;
}

void Socket::linger() {
  const auto deadline = std::chrono::steady_clock::now() + kLinger;
  ::shutdown(number(), SHUT_WR);
  while (std::chrono::steady_clock::now() < deadline && await(kLinger)) take(kBufferSize);
}

bool Socket::send_all(std::string_view bytes, int flags) const {
  while (!bytes.empty()) {
    const ssize_t size = ::send(number(), bytes.data(), bytes.size(), flags | MSG_NOSIGNAL);
    if (size < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(size, 0));
  }
  return true;
}

void allow_address_reuse(int socket) { turn_on(socket, SOL_SOCKET, SO_REUSEADDR); }

void deepen_backlog(int socket) { ::listen(socket, SOMAXCONN); }

}  // namespace satchel
