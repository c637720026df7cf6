#include "base/reflect/free_value.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/json/json.h"

namespace satchel {
namespace {

// Well under the parser's limit, so that a reply or an export that wraps the value still parses.
constexpr std::size_t kMaxDepth = Document::kMaxDepth / 2;

// Writes `patch` merged onto `base` with sorted keys. A null removes a key, except inside a list,
// which RFC 7396 takes as it is.
void write_merged(Value base, Value patch, bool in_list, JsonWriter& json) {
  if (patch.is_list()) {
    json.open_list();
    for (const Value element : patch) write_merged({}, element, true, json);
    return json.close_list();
  }
  if (!patch.is_map()) return json.value(patch);

  std::map<std::string_view, std::pair<Value, Value>> members;
  if (base.is_map()) {
    for (const Value member : base) members[member.key()].first = member;
  }
  for (const Value member : patch) members[member.key()].second = member;
  json.open_map();
  for (const auto& [key, versions] : members) {
    const auto [old, change] = versions;
    if (!change.exists()) {
      json.key(key).value(old);
    } else if (in_list || !change.is_null()) {
      write_merged(old, change, in_list, json.key(key));
    }
  }
  json.close_map();
}

}  // namespace

void Codec<FreeValue>::read(Value in, FreeValue& out, const Reading& reading) {
  if (in.is_number()) {  // Most properties are, and their text is already canonical.
    out.json = in.text();
    return;
  }
  if (in.depth() > kMaxDepth) {
    return reading.fail(fmt::format("is nested more than {} levels deep", kMaxDepth));
  }
  const Document base = in.is_map() && !reading.fresh ? parse_json(out.json) : Document();
  out.json.clear();
  JsonWriter json(out.json);
  write_merged(base.root(), in, false, json);
}

}  // namespace satchel
