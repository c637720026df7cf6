#include "cli/client/http_client.h"

#include <fmt/format.h>

#include "base/os/socket.h"
#include "base/text/number.h"
#include "base/text/text.h"
#include "daemon/server_name.h"
#include "protocol/dispatch/snapshot.h"

namespace satchel::cli {
namespace {

constexpr Socket::Seconds kPatienceForSignals{10};
constexpr Socket::Seconds kPatienceForCommands{3600};

// What the status line and the headers of a reply say.
struct ReplyHead {
  bool is_success = false;
  bool is_from_daemon = false;  // Another program may have taken the port of a daemon that died.
  std::size_t length = 0;
};

// A minimal HTTP client, which is enough because satcheld's replies always state their length.
// httplib's client would start OpenSSL on every run of the CLI, which takes as long as the rest of
// a small command.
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

    const ReplyHead reply_head = read_head();
    std::string reply = read(reply_head.length);
    // Only a refusal has to be parsed here, which matters because a result can be very large.
    if (reply_head.is_success && reply_head.is_from_daemon) return {std::nullopt, std::move(reply)};

    // The header may be missing because the daemon is an older one, which must still be reachable.
    const std::optional<protocol::Envelope> envelope = envelope_in(reply);
    if (!envelope || (!envelope->ok && !envelope->error)) throw stale("another program answers");
    if (envelope->error && envelope->error->code == ErrorCode::unauthorized)
      throw stale("its token is refused");
    return {envelope->error, std::move(reply)};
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

  ReplyHead read_head() {
    constexpr std::size_t kLongestHead = 4096;
    std::string text;
    while (!text.ends_with("\r\n\r\n") && text.size() < kLongestHead) text += read(1);

    const std::vector<std::string_view> lines = split(text, "\r\n");
    const std::vector<std::string_view> status_line = split(lines.front(), " ");
    ReplyHead found{.is_success = status_line.size() > 1 && status_line[1] == "200"};
    for (const std::string_view line : lines) {
      const std::size_t colon = line.find(':');
      if (colon == std::string_view::npos) continue;
      const std::string_view name = line.substr(0, colon);
      const std::string_view value = trim(line.substr(colon + 1));
      if (name == "Content-Length") found.length = parse_integer(value).value_or(0);
      if (name == "Server") found.is_from_daemon = value == kServerName;
    }
    return found;
  }

  static std::optional<protocol::Envelope> envelope_in(const std::string& body) {
    try {
      return decode<protocol::Envelope>(parse_json(body).root());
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
