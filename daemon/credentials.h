#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <vector>

namespace satchel {

// A daemon's secrets. It is safe to use from several threads. The token gives full access, so it
// must stay out of links, which end up in terminals, process lists and browser histories. A link
// has a ticket instead, which can be exchanged for the token once, and only for a short time.
class Credentials {
 public:
  static constexpr std::chrono::minutes kTicketLife{5};

  Credentials();

  const std::string& token() const { return token_; }
  bool is_token(std::string_view given) const;

  std::string issue_ticket();
  // Returns whether the ticket was valid, and uses it up.
  bool redeem(std::string_view given);

 private:
  struct Ticket {
    std::string secret;
    std::chrono::steady_clock::time_point expires;
  };

  void drop_expired();

  const std::string token_;
  std::mutex mutex_;
  std::vector<Ticket> tickets_;
};

}  // namespace satchel
