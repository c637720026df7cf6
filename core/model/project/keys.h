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

// How records are keyed, and packed. A key is the domain's tag and then the id. For a kind that is
// defined at run time, its noun and a colon come between them.
namespace satchel {

inline std::string key_for(const Domain& domain, std::string_view id) {
  std::string key(1, domain.tag);
  if (domain.tag == kRuntimeTag) key.append(domain.noun).push_back(':');
  return key.append(id);
}

inline bool is_key_in(const Domain& domain, std::string_view key) {
  return key.front() == domain.tag &&
         (domain.tag != kRuntimeTag || key.starts_with(key_for(domain, {})));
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

// False for provenance: the records that say where content came from.
inline bool is_content(std::string_view key) {
  return key.front() != kSources.tag && key.front() != kOriginals.tag &&
         key.front() != kImports.tag;
}

// The id in a key, as users write it.
std::string id_in(std::string_view key);
// What one of the records with such a key is called: "loot table".
std::string_view noun_in(std::string_view key);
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

}  // namespace satchel
