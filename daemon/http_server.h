#pragma once

#include <functional>
#include <memory>
#include <string>

#include "protocol/dispatch/request.h"

namespace satchel {

// JSON over HTTP on 127.0.0.1 for those whom the gate lets in, and the web page for anyone there.
// Everything else is refused unread.
class HttpServer {
 public:
  // Both are called from many threads. The gate says whether a bearer's secret opens a route, and
  // the handler takes the body of a POST that it has let in.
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
