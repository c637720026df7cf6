#include "model/project/keys.h"

#include <fmt/format.h>

#include "base/text/number.h"
#include "base/text/text.h"

namespace satchel {
namespace {

constexpr int kObjectIdBytes = 7;
constexpr std::array kNamedDomains{&kItems,      &kObjects, &kLootTables, &kRecipes, &kScripts,
                                   &kProperties, &kWaivers, &kCategories, &kSlots};

}  // namespace

std::string object_key(std::int64_t id) {
  std::string key(1, kObjects.tag);
  for (int byte = kObjectIdBytes - 1; byte >= 0; --byte) key += static_cast<char>(id >> (8 * byte));
  return key;
}

std::int64_t object_id(std::string_view key) {
  std::int64_t id = 0;
  for (const char byte : key.substr(1)) id = id << 8 | static_cast<unsigned char>(byte);
  return id;
}

std::string id_in(std::string_view key) {
  return key.front() == kObjects.tag ? std::to_string(object_id(key)) : std::string(key.substr(1));
}

const Domain& domain_of(std::string_view key) {
  for (const Domain* domain : kNamedDomains) {
    if (domain->tag == key.front()) return *domain;
  }
  return kSettings;
}

std::string qualified_id(std::string_view key) {
  return fmt::format("{}:{}", domain_of(key).noun, id_in(key));
}

std::optional<std::string> key_from_qualified_id(std::string_view text) {
  const std::size_t colon = text.find(':');
  const auto* const domain = std::ranges::find(kNamedDomains, text.substr(0, colon), &Domain::noun);
  if (colon == std::string_view::npos || domain == kNamedDomains.end()) return std::nullopt;
  const std::string_view id = text.substr(colon + 1);
  if (*domain != &kObjects) return key_for(**domain, id);
  const std::optional<std::int64_t> number = parse_integer(id);
  return number ? std::optional(object_key(*number)) : std::nullopt;
}

std::string label_of(std::string_view key) {
  const Domain& domain = domain_of(key);
  const std::string id = id_in(key);
  if (&domain == &kSettings) return id == Rules::kId ? "the rules" : "the inventory settings";
  return fmt::format("{} {}", domain.noun, &domain == &kObjects ? id : quote(id));
}

}  // namespace satchel
