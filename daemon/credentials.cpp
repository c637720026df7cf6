#include "daemon/credentials.h"

#include <algorithm>

#include "base/os/system.h"

namespace satchel {
namespace {

constexpr std::size_t kTokenBytes = 32;
constexpr std::size_t kTicketBytes = 16;

// It takes the same time wherever the strings differ, so that timing reveals nothing about the
// secret.
bool equal_in_constant_time(std::string_view given, std::string_view secret) {
  std::size_t difference = given.size() ^ secret.size();
  for (std::size_t at = 0; at < std::min(given.size(), secret.size()); ++at) {
    difference |= static_cast<unsigned char>(given[at] ^ secret[at]);
  }
  return difference == 0;
}

}  // namespace

Credentials::Credentials() : token_(random_hex(kTokenBytes)) {}

bool Credentials::is_token(std::string_view given) const {
  return equal_in_constant_time(given, token_);
}

std::string Credentials::issue_ticket() {
  const std::scoped_lock lock(mutex_);
  drop_expired();
  tickets_.push_back({random_hex(kTicketBytes), std::chrono::steady_clock::now() + kTicketLife});
  return tickets_.back().secret;
}

bool Credentials::redeem(std::string_view given) {
  const std::scoped_lock lock(mutex_);
  drop_expired();
  return std::erase_if(tickets_, [&](const Ticket& ticket) {
           return equal_in_constant_time(given, ticket.secret);
         }) > 0;
}

void Credentials::drop_expired() {
  const auto now = std::chrono::steady_clock::now();
  std::erase_if(tickets_, [&](const Ticket& ticket) { return ticket.expires <= now; });
}

}  // namespace satchel
