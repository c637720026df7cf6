#pragma once

#include <deque>
#include <memory>

#include "base/reflect/fields.h"

namespace satchel {

// A field table that is put together at run time, for records that have no C++ struct. Everything
// that works on a FieldTable works on it.
class RuntimeFields : public FieldTable {
 public:
  // The field holds a T, and defaults to T(). `type` is for a T that is described in another way.
  template <class T>
  FieldOptions add(std::string name, std::string description, const Type& type = type_of<T>()) {
    static const T kDefault{};
    const std::size_t offset = (size_ + alignof(T) - 1) / alignof(T) * alignof(T);
    size_ = offset + sizeof(T);
    slots_.push_back({offset, [](void* at) { std::construct_at(static_cast<T*>(at)); },
                      [](void* at) { std::destroy_at(static_cast<T*>(at)); }});
    const std::string_view kept_name = texts_.emplace_back(std::move(name));
    return append(
        {kept_name, texts_.emplace_back(std::move(description)), &type, offset, &kDefault});
  }

  // A record with the defaults. The table must outlive it, and gain no more fields.
  std::shared_ptr<void> create() const;

 private:
  struct Slot {
    std::size_t offset;
    void (*construct)(void*);
    void (*destroy)(void*);
  };

  std::vector<Slot> slots_;
  std::deque<std::string> texts_;
  std::size_t size_ = 0;
};

}  // namespace satchel
