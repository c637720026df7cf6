#include "daemon/http_server.h"

#include <fmt/format.h>
#include <httplib.h>

#include <condition_variable>
#include <thread>
#include <utility>

#include "base/json/json.h"
#include "base/text/text.h"
#include "daemon/client_stream.h"
#include "daemon/server_name.h"
#include "daemon/web/documents.h"

namespace satchel {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
// Each connection takes a thread and a file descriptor, and a process usually gets 1,024
// descriptors.
constexpr std::size_t kMaxConnections = 512;

int status_for(ErrorCode code) {
  switch (code) {
    case ErrorCode::invalid:
    case ErrorCode::usage:
      return 400;
    case ErrorCode::unauthorized:
      return 401;
    case ErrorCode::not_found:
    case ErrorCode::unknown_command:
      return 404;
    case ErrorCode::too_large:
      return 413;
    case ErrorCode::script_error:
      return 422;
    case ErrorCode::internal:
      return 500;
    case ErrorCode::unavailable:
      return 503;
    default:
      return 409;
  }
}

void send(protocol::Reply reply, httplib::Response& response) {
  response.status = reply.error ? status_for(reply.error->code) : 200;
  if (response.status == 401) response.set_header("WWW-Authenticate", "Bearer");
  response.set_header("Server", std::string(kServerName));
  response.set_header("Content-Type", "application/json");
  response.body = std::move(reply.json);
}

// The page holds nothing of the project or its token, and no other origin may frame or load it.
void send_page(httplib::Response& response) {
  response.set_content(page_html().data(), page_html().size(), "text/html; charset=utf-8");
  response.set_header("Content-Security-Policy", "frame-ancestors 'none'");
  response.set_header("Cross-Origin-Opener-Policy", "same-origin");
  response.set_header("Cross-Origin-Resource-Policy", "same-origin");
  response.set_header("X-Content-Type-Options", "nosniff");
  response.set_header("Cache-Control", "no-store");
}

std::string bearer_of(const httplib::Request& request) {
  const std::string given = request.get_header_value("Authorization");
  const std::string_view scheme = "Bearer ";
  if (!equal_ignoring_case(given.substr(0, scheme.size()), scheme)) return "";
  return std::string(trim(std::string_view(given).substr(scheme.size())));
}

// Turns off what httplib would do for a request unasked: compress the reply (Brotli takes 300 times
// as long as sending it), cut it into ranges, parse the body as a form, inflate it, or wait for
// ever for a body whose length is not given.
httplib::Server::HandlerResponse make_plain(const httplib::Request& original,
                                            httplib::Response& /*response*/) {
  auto& request =
      const_cast<httplib::Request&>(original);  // NOLINT: httplib owns it, and it is not const.
  request.ranges.clear();
  for (const char* header : {"Accept-Encoding", "Content-Type", "Content-Encoding"})
    request.headers.erase(header);
  if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) {
    request.headers.emplace("Content-Length", "0");
  }
  return httplib::Server::HandlerResponse::Unhandled;
}

// Counts the connections or requests in progress, and lets a thread wait until there are few
// enough.
class InFlightCounter {
 public:
  // Returns false once the counter has been closed.
  bool enter(std::size_t limit = SIZE_MAX) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return count_ < limit || closed_; });
    count_ += closed_ ? 0 : 1;
    return !closed_;
  }
  void leave() {
    const std::scoped_lock lock(mutex_);
    --count_;
    changed_.notify_all();
  }
  void close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    changed_.notify_all();
  }
  void wait_until_empty() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return count_ == 0; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t count_ = 0;
  bool closed_ = false;
};

// The state of the current connection. Each connection has its own thread, so httplib's handlers
// find this through a thread-local variable.
struct HttpExchange {
  ClientStream* stream = nullptr;
  bool owes_reply = false;
};
thread_local HttpExchange this_exchange;

// Makes a reply after which the connection is closed, for a request that was not read to its end.
protocol::Reply last_reply(const Error& error, httplib::Response& response) {
  ClientStream& stream = *this_exchange.stream;
  stream.end_after_reply();
  response.set_header("Connection", "close");
  if (!stream.has_too_much_framing()) return protocol::Reply::of(error);
  return protocol::Reply::of(
      {ErrorCode::too_large,
       fmt::format("a request's headers are at most {} KiB", ClientStream::kMaxFraming >> 10U)});
}

}  // namespace

struct HttpServer::State final : httplib::Server, std::enable_shared_from_this<State> {
  // httplib's own pool has eight threads, and eight idle clients would starve the ninth.
  class ThreadPerConnection final : public httplib::TaskQueue {
   public:
    explicit ThreadPerConnection(State& state) : state_(state) {}

    void enqueue(std::function<void()> serve) override {
      if (!state_.connections.enter(kMaxConnections)) return;
      std::thread([state = state_.shared_from_this(), serve = std::move(serve)] {
        serve();
        state->connections.leave();
      }).detach();
    }
    void shutdown() override {}

   private:
    State& state_;
  };

  bool is_local(std::string_view authority) const {
    return authority == fmt::format("{}:{}", kLoopback, port) ||
           authority == fmt::format("localhost:{}", port) || authority == kLoopback ||
           authority == "localhost";
  }

  bool is_foreign(const httplib::Request& request) const {
    const std::string origin = request.get_header_value("Origin");
    const std::string host = request.get_header_value("Host");
    return (!origin.empty() && origin != "http://" + host) ||
           (request.has_header("Host") && !is_local(host));
  }

  std::optional<Error> refusal(const httplib::Request& request) const {
    if (is_foreign(request)) {
      return Error(ErrorCode::unauthorized,
                   "requests for another host, or from another web origin, are refused");
    }
    if (!gate(request.path, bearer_of(request))) {
      return Error(ErrorCode::unauthorized,
                   "send the token from the session file, as Authorization: Bearer TOKEN");
    }
    if (request.method != "POST")
      return Error(ErrorCode::not_found, "send commands as POST /v1/command");
    return std::nullopt;
  }

  // The body is read even for a refusal, so that the connection can be used again.
  protocol::Reply answer(const httplib::Request& request, httplib::Response& response,
                         const httplib::ContentReader& read) {
    const std::optional<Error> refused = refusal(request);
    const auto stated = request.get_header_value<std::uint64_t>("Content-Length");
    std::string body;
    std::size_t size = 0;
    const auto receive = [&](const char* data, std::size_t count) {
      this_exchange.stream->note_body();
      size += count;
      if (size > kMaxInputBytes) return false;
      if (!refused) body.append(data, count);
      return true;
    };
    if (!refused && stated <= kMaxInputBytes) body.reserve(stated + kJsonPadding);
    if (stated > kMaxInputBytes || !read(receive) || size < stated) {
      const Error failure =
          std::max<std::uint64_t>(size, stated) > kMaxInputBytes
              ? Error(ErrorCode::too_large,
                      fmt::format("a request is at most {} MiB", kMaxInputBytes >> 20U))
              : Error(ErrorCode::invalid, "the request's body broke off");
      return last_reply(refused.value_or(failure), response);
    }
    if (refused) return protocol::Reply::of(*refused);
    this_exchange.owes_reply = requests.enter();
    return this_exchange.owes_reply
               ? handler(request.path, std::move(body))
               : protocol::Reply::of({ErrorCode::unavailable, "the daemon is stopping"});
  }

  bool process_and_close_socket(int socket) override {
    ClientStream stream(socket);
    this_exchange.stream = &stream;
    for (bool is_last = false; !is_last && stream.await_request();) {
      const bool answered = process_request(stream, false, is_last, nullptr);
      is_last = !stream.flush() || !answered || is_last;
      if (std::exchange(this_exchange.owes_reply, false)) requests.leave();
    }
    this_exchange = {};
    return true;
  }

  void set_routes() {
    const auto with_body = [this](const httplib::Request& request, httplib::Response& response,
                                  const httplib::ContentReader& read) {
      send(answer(request, response, read), response);
    };
    Post(".*", with_body).Put(".*", with_body).Patch(".*", with_body).Delete(".*", with_body);
    Get(std::string(kPageRoute),
        [this](const httplib::Request& request, httplib::Response& response) {
          is_foreign(request) ? send(protocol::Reply::of(*refusal(request)), response)
                              : send_page(response);
        });
    set_pre_routing_handler(make_plain);
    set_error_handler([this](const httplib::Request& request, httplib::Response& response) {
      if (!response.body.empty()) return;
      const Error malformed(ErrorCode::invalid, "this is not a valid HTTP request");
      const bool had_no_route = response.status == 404;
      send(had_no_route ? protocol::Reply::of(refusal(request).value_or(malformed))
                        : last_reply(malformed, response),
           response);
    });
    // The default would put the exception's text in a header.
    set_exception_handler(
        [](const httplib::Request&, httplib::Response& response, const std::exception_ptr&) {
          send(last_reply({ErrorCode::internal, "Satchel failed on this request; please report it"},
                          response),
               response);
        });
  }

  void set_options() {
    new_task_queue = [this] { return new ThreadPerConnection(*this); };  // httplib deletes it.
    // httplib puts these two settings in its Keep-Alive header.
    set_keep_alive_max_count(INT32_MAX);
    set_keep_alive_timeout(ClientStream::kIdle.count());
    // The default is SO_REUSEPORT, which would let a second server share the port.
    set_socket_options([this](int socket) { allow_address_reuse(listening_socket = socket); });
  }

  Gate gate;
  HttpServer::Handler handler;
  int listening_socket = -1;
  int port = 0;
  std::thread acceptor;
  InFlightCounter connections;
  InFlightCounter requests;
};

HttpServer::HttpServer(int port, Gate gate, Handler handler) : state_(std::make_shared<State>()) {
  State& state = *state_;
  state.gate = std::move(gate);
  state.handler = std::move(handler);
  state.set_routes();
  state.set_options();
  port_ = port == 0                             ? state.bind_to_any_port(kLoopback)
          : state.bind_to_port(kLoopback, port) ? port
                                                : -1;
  if (port_ < 0) throw_system_error("listen on", fmt::format("{}:{}", kLoopback, port));
  state.port = port_;
  deepen_backlog(state.listening_socket);
  state.acceptor = std::thread([&state] { state.listen_after_bind(); });
  while (!state.is_running()) std::this_thread::yield();  // Until then, stop() does nothing.
}

HttpServer::~HttpServer() {
  state_->requests.close();
  state_->requests.wait_until_empty();
  state_->connections.close();
  state_->stop();
  state_->acceptor.join();
}

}  // namespace satchel
