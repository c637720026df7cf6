#pragma once

#include <httplib.h>

#include "base/os/socket.h"

namespace satchel {

// One client's connection, for httplib to read and write. It replaces httplib's own stream, which
// makes several system calls for each request and accepts headers of any length.
class ClientStream final : public httplib::Stream {
 public:
  // The most bytes that may come in a row without being part of a body: the request line and
  // headers, or what lies between two chunks.
  static constexpr std::size_t kMaxFraming = 64 << 10;
  static constexpr Socket::Seconds kIdle{300};
  static constexpr Socket::Seconds kStall{30};

  explicit ClientStream(int socket) : socket_(Descriptor(socket), kStall) {}
  ClientStream(const ClientStream&) = delete;
  ClientStream& operator=(const ClientStream&) = delete;
  ~ClientStream() override {
    if (is_ending_) socket_.linger();
  }

  // False if the client has gone, has been idle too long, or has been given its last reply.
  bool await_request() {
    framing_ = 0;
    return !is_ending_ && socket_.await(kIdle);
  }
  // Says that what was just read was part of a body.
  void note_body() { framing_ = 0; }
  bool has_too_much_framing() const { return framing_ > kMaxFraming; }
  // Closes the connection after this reply. It is for a request that was not read to its end, whose
  // remainder would be taken for the next request.
  void end_after_reply() { is_ending_ = true; }
  bool flush() { return socket_.flush(); }

  ssize_t read(char* into, std::size_t most) override {
    is_ending_ = is_ending_ || has_too_much_framing() || !socket_.await(kStall);
    const std::size_t size = is_ending_ ? 0 : socket_.take(most).copy(into, most);
    framing_ += size;
    return static_cast<ssize_t>(size);
  }
  ssize_t write(const char* bytes, std::size_t size) override {
    return socket_.write({bytes, size}) ? static_cast<ssize_t>(size) : -1;
  }
  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  // The address is never needed, because only this machine can connect.
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  int socket() const override { return socket_.number(); }

 private:
  Socket socket_;
  std::size_t framing_ = 0;
  bool is_ending_ = false;
};

}  // namespace satchel
