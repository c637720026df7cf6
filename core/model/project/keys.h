#pragma once

#include <string>
#include <type_traits>

#include "model/project/record_tree.h"
#include "model/records/inventory.h"
#include "model/records/item.h"
#include "model/records/loot_table.h"
#include "model/records/property.h"
#include "model/records/recipe.h"
#include "model/records/rules.h"
#include "model/records/scene_object.h"
#include "model/records/script.h"
#include "model/records/waiver.h"

// The kinds of record in a project, and how each becomes a Record and back. A key is the domain's
// tag, then the id.
namespace satchel {

inline std::string key_for(const Domain& domain, std::string_view id) {
  return std::string(1, domain.tag).append(id);
}
// Objects sort by number.
std::string object_key(std::int64_t id);
std::int64_t object_id(std::string_view key);

template <class T>
std::string key_of(const T& record) {
  return key_for(T::kDomain, record.id);
}
inline std::string key_of(const SceneObject& object) { return object_key(object.id.value()); }
inline std::string key_of(const Inventory& /*only*/) { return key_for(kSettings, Inventory::kId); }
inline std::string key_of(const Rules& /*only*/) { return key_for(kSettings, Rules::kId); }

// False for the notes about where content came from.
inline bool is_content(std::string_view key) {
  return key.front() != kSources.tag && key.front() != kOriginals.tag &&
         key.front() != kImports.tag;
}

// The id in a key, as users write it.
std::string id_in(std::string_view key);
const Domain& domain_of(std::string_view key);
// A record's kind and id in one word, for lists of records of several kinds: `item:herb`.
std::string qualified_id(std::string_view key);
std::optional<std::string> key_from_qualified_id(std::string_view text);
// For messages: `item "herb"`, `object 12`, `the rules`.
std::string label_of(std::string_view key);

template <class T>
Record pack(const T& value) {
  thread_local Packer packer;
  packer.clear();
  Codec<T>::pack(value, packer);
  return {key_of(value), packer.bytes()};
}

template <class T>
T unpack(const Record& record) {
  T value;
  Unpacker in(record.body());
  Codec<T>::unpack(in, value);
  return value;
}

// Calls `use` with the record unpacked as whichever type its key says it is.
template <class Use>
auto with_unpacked(const Record& record, const Use& use) {
  switch (record.key().front()) {
    case kItems.tag:
      return use(unpack<Item>(record));
    case kObjects.tag:
      return use(unpack<SceneObject>(record));
    case kLootTables.tag:
      return use(unpack<LootTable>(record));
    case kRecipes.tag:
      return use(unpack<Recipe>(record));
    case kProperties.tag:
      return use(unpack<Property>(record));
    case kWaivers.tag:
      return use(unpack<Waiver>(record));
    case kScripts.tag:
      return use(unpack<Script>(record));
    default:
      if (record.key().substr(1) == Rules::kId) return use(unpack<Rules>(record));
      return use(unpack<Inventory>(record));
  }
}

}  // namespace satchel
