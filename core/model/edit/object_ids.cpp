#include "model/edit/object_ids.h"

#include <fmt/format.h>

#include "base/text/number.h"

namespace satchel {
namespace {

constexpr std::int64_t kUnset = -1;
// Hashed ids start between this and twice this: above counted ones, and below those of levels.
constexpr std::int64_t kFirstHashedId = std::int64_t{1} << 40;

bool is_free(const Project& project, std::int64_t first, std::int64_t count) {
  bool is_taken = false;
  const auto look_at_next = [&](const Record& next) {
    is_taken = object_id(next.key()) < first + count;
    return false;
  };
  project.scan(kObjects, look_at_next, object_key(first - 1));
  return !is_taken;
}

std::int64_t first_hashed_id(const Sequence<Value>& objects, const Project& project,
                             std::int64_t salt) {
  Digest seed = project.hash();
  objects.for_each([&](Value one) { seed += Digest::of(to_json(one)); });
  while (true) {
    seed = Digest::of(fmt::format("{} {}", seed.hex(), salt));
    const std::int64_t first =
        kFirstHashedId + static_cast<std::int64_t>(seed.low % kFirstHashedId);
    if (is_free(project, first, static_cast<std::int64_t>(objects.size))) return first;
  }
}

}  // namespace

std::vector<std::int64_t> assign_ids(const Sequence<Value>& objects, const Project& project,
                                     const std::function<IdPolicy()>& policy) {
  std::int64_t highest = project.highest_object_id().value_or(0);
  std::vector<std::int64_t> ids;
  ids.reserve(objects.size);
  objects.for_each([&](Value object) {
    const std::int64_t id = parse_integer(object["id"].text()).value_or(kUnset);
    ids.push_back(id < 0 || id > kMaxObjectId ? kUnset : id);
    if (!is_level_object(ids.back())) highest = std::max(highest, ids.back());
  });
  if (std::ranges::count(ids, kUnset) == 0) return ids;

  const auto [highest_retired, salt] = policy();
  std::int64_t next =
      salt ? first_hashed_id(objects, project, *salt) : std::max(highest, highest_retired) + 1;
  for (std::int64_t& id : ids) {
    if (id == kUnset) id = next++;
  }
  return ids;
}

bool is_hashed_id(std::int64_t id) { return id >= kFirstHashedId; }

std::int64_t id_retired_with(std::string_view key) {
  const std::int64_t id = key.front() == kObjects.tag ? object_id(key) : 0;
  return id < kFirstLevelObjectId ? id : 0;
}

}  // namespace satchel
