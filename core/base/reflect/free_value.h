#pragma once

#include <string>

#include "base/reflect/type.h"

namespace satchel {

// Any JSON value, such as a custom property. It is kept as canonical text (sorted keys, exact
// numbers), so equal values are equal bytes.
struct FreeValue {
  std::string json = "null";

  bool operator==(const FreeValue&) const = default;
};

template <>
struct Codec<FreeValue> : PlainCodec<FreeValue> {
  static Outline outline() { return {Shape::any}; }
  static void read(Value in, FreeValue& out, const Reading& reading);
  static void write(const FreeValue& value, const Writing& writing) {
    writing.json.raw(value.json);
  }
  static void pack(const FreeValue& value, Packer& out) { out.text(value.json); }
  static void unpack(Unpacker& in, FreeValue& out) { out.json = in.text(); }
};

}  // namespace satchel
