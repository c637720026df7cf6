#include "base/reflect/runtime_fields.h"

namespace satchel {

std::shared_ptr<void> RuntimeFields::create() const {
  auto* const bytes = static_cast<char*>(::operator new(size_));
  for (const Slot& slot : slots_) slot.construct(bytes + slot.offset);
  return {bytes, [this](char* record) {
            for (const Slot& slot : slots_) slot.destroy(record + slot.offset);
            ::operator delete(record);
          }};
}

}  // namespace satchel
