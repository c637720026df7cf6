#include "cli/client/http_client.h"

#include <fmt/format.h>

#include "base/os/socket.h"
#include "base/text/number.h"
#include "base/text/text.h"
#include "protocol/dispatch/snapshot.h"

namespace satchel::cli {
namespace {

constexpr Socket::Seconds kPatienceForSignals{10};
constexpr Socket::Seconds kPatienceForCommands{3600};

// It speaks only to satcheld, whose replies always state their length. httplib's client would start
// OpenSSL on every run of the CLI, which takes as long as the rest of a small command.
class HttpClient final : public protocol::Client {
 public:
  HttpClient(Daemon daemon, Socket::Seconds patience)
      : daemon_(std::move(daemon)), patience_(patience) {}

  protocol::Reply send(const protocol::Request& request) override {
    return post(protocol::kCommandRoute, encode(request, true));
  }

  store::Head head() override {
    const Document reply = ask({{"project.at"}});
    return {decode<protocol::Snapshot>(reply.root()["result"]).project,
            {decode<std::int64_t>(reply.root()["revision"])}};
  }

  protocol::Reply post(std::string_view route, const std::string& body) {
    // The daemon closes a connection that has long been idle.
    if (!socket_ || !socket_->is_quiet())
      socket_ = Socket::to_loopback(daemon_.session.port(), patience_);
    if (!socket_) throw stale("nothing answers");
    socket_->write(
        fmt::format("POST {} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
                    "{}\r\nContent-Length: {}\r\n\r\n",
                    route, printable(daemon_.session.token), body.size()));
    socket_->write(body);

    std::string reply = read(read_length());
    if (reply.starts_with(R"({"ok":true)")) return {std::nullopt, std::move(reply)};
    const std::optional<Error> error = error_in(reply);
    if (!error || error->code == ErrorCode::unauthorized)
      throw stale(error ? "its token is refused" : "another program answers");
    return {error, std::move(reply)};
  }

 private:
  std::string read(std::size_t size) {
    std::string bytes;
    bytes.reserve(std::min(size, kMaxInputBytes) + kJsonPadding);
    while (bytes.size() < size && socket_->await(patience_))
      bytes += socket_->take(size - bytes.size());
    if (bytes.size() == size) return bytes;
    socket_.reset();
    throw Error(ErrorCode::unavailable,
                "the daemon went away during the command; `satchel history` shows whether an "
                "edit was made");
  }

  // Reads the head of a reply, and gives the length of its body.
  std::size_t read_length() {
    constexpr std::size_t kLongestHead = 4096;
    constexpr std::string_view kLabel = "Content-Length: ";
    std::string head;
    while (!head.ends_with("\r\n\r\n") && head.size() < kLongestHead) head += read(1);
    for (const std::string_view line : split(head, "\r\n")) {
      if (line.starts_with(kLabel)) return parse_integer(line.substr(kLabel.size())).value_or(0);
    }
    return 0;
  }

  static std::optional<Error> error_in(const std::string& body) {
    try {
      return decode<protocol::Envelope>(parse_json(body).root()).error;
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  Error stale(std::string_view symptom) const {
    return {ErrorCode::unavailable,
            fmt::format("the session file {} is stale: {} at {}; run `satchel daemon start`",
                        daemon_.session_path.string(), symptom, daemon_.session.url)};
  }

  Daemon daemon_;
  Socket::Seconds patience_;
  std::optional<Socket> socket_;
};

}  // namespace

std::unique_ptr<protocol::Client> http_client(const Daemon& daemon) {
  return std::make_unique<HttpClient>(daemon, kPatienceForCommands);
}

protocol::Reply signal_daemon(const Daemon& daemon, std::string_view route) {
  protocol::Reply reply = HttpClient(daemon, kPatienceForSignals).post(route, "{}");
  if (reply.error) throw Error(*reply.error);
  return reply;
}

}  // namespace satchel::cli
