#include "model/project/keys.h"

#include <fmt/format.h>

#include "base/text/number.h"
#include "base/text/text.h"
#include "model/kinds/record_kind.h"

namespace satchel {
namespace {

constexpr int kObjectIdBytes = 7;

// Every domain that is known without a project, and whose names messages can give.
const std::vector<const Domain*>& fixed_domains() {
  static const std::vector<const Domain*> domains = [] {
    std::vector<const Domain*> all{&kCategories, &kSlots};
    for (const auto& kind : Kinds::built_in()->listed()) all.push_back(&kind->domain());
    return all;
  }();
  return domains;
}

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
  if (key.front() == kObjects.tag) return std::to_string(object_id(key));
  return std::string(key.substr(key.front() == kRuntimeTag ? key.find(':') + 1 : 1));
}

std::string_view noun_in(std::string_view key) {
  if (key.front() == kRuntimeTag) return key.substr(1, key.find(':') - 1);
  const auto domain = std::ranges::find(fixed_domains(), key.front(), &Domain::tag);
  return domain == fixed_domains().end() ? kSettings.noun : (*domain)->noun;
}

std::string qualified_id(std::string_view key) {
  return std::string(noun_in(key)) + ':' + id_in(key);
}

std::optional<std::string> key_from_qualified_id(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const auto domain = std::ranges::find(fixed_domains(), text.substr(0, colon), &Domain::noun);
  if (domain == fixed_domains().end()) return kRuntimeTag + std::string(text);
  const std::string_view id = text.substr(colon + 1);
  if (*domain != &kObjects) return key_for(**domain, id);
  const std::optional<std::int64_t> number = parse_integer(id);
  return number ? std::optional(object_key(*number)) : std::nullopt;
}

std::string label_of(std::string_view key) {
  const std::string id = id_in(key);
  if (key.front() == kSettings.tag)
    return id == Rules::kId ? "the rules" : "the inventory settings";
  return fmt::format("{} {}", noun_in(key), key.front() == kObjects.tag ? id : quote(id));
}

}  // namespace satchel
