#pragma once

#include <functional>
#include <memory>
#include <string>

#include "protocol/dispatch/request.h"

namespace satchel {

// Serves JSON over HTTP on 127.0.0.1 to clients that have a valid secret, and the web page to any
// local client. Other requests are refused without being parsed.
class HttpServer {
 public:
  // Both are called from many threads. The gate says whether a bearer token may use a route, and
  // the handler answers the body of a POST that the gate has accepted.
  using Gate = std::function<bool(std::string_view route, std::string_view secret)>;
  using Handler = std::function<protocol::Reply(std::string_view route, std::string body)>;

  // Listens at once. Port 0 is any free one. Throws `unavailable` if it cannot.
  HttpServer(int port, Gate gate, Handler handler);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  // Returns once every request in progress has had its reply, without waiting for idle clients.
  ~HttpServer();

  int port() const { return port_; }

 private:
  struct State;

  std::shared_ptr<State> state_;  // Shared with the connections' threads, which may outlive this.
  int port_ = 0;
};

}  // namespace satchel
