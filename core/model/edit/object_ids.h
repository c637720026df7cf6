#pragma once

#include "base/reflect/lazy.h"
#include "model/project/project.h"

// Ids for new objects. A save may hold an id for longer than the project does, so none is given out
// twice.
namespace satchel {

struct IdPolicy {
  // The highest id that an object had when it was removed.
  std::int64_t highest_retired = 0;
  // A project that is alone counts up from 1. One that is shared through files cannot, because two
  // branches would count to the same number. It hashes the new objects, its content and this
  // number, which must differ for each of its edits.
  std::optional<std::int64_t> salt;
};

// The id that each object has, or is to be given. Objects that come together get consecutive ids.
std::vector<std::int64_t> assign_ids(const Sequence<Value>& objects, const Project& project,
                                     const std::function<IdPolicy()>& policy);

// Whether an id is too long for a person to know an object by it.
bool is_hashed_id(std::int64_t id);

// What removing the record with this key retires: an object's id, or else 0.
std::int64_t id_retired_with(std::string_view key);

}  // namespace satchel
