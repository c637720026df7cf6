#pragma once

#include "base/reflect/fields.h"

// Field types for files that people write by hand, which take a short form as well as the full one.
namespace satchel::formats {

// A list of strings, which may be written as a single string. Numbers and booleans are read as
// text.
struct Words : std::vector<std::string> {
  using vector::vector;
};

// A T that may be written as just the value of its first field. For example, `SellPrice` is short
// for `{from: SellPrice}`.
template <class T>
struct OrFirstField : T {};

std::string schema_with_short_form(const Type& record);

// A map that keeps the order it was written in.
template <class T>
struct Ordered : std::vector<std::pair<std::string, T>> {
  using std::vector<std::pair<std::string, T>>::vector;

  const T* find(std::string_view key) const {
    const auto found = std::ranges::find(*this, key, &std::pair<std::string, T>::first);
    return found == this->end() ? nullptr : &found->second;
  }
};

}  // namespace satchel::formats

namespace satchel {

template <>
struct Codec<formats::Words> : TransientCodec<formats::Words> {
  static Outline outline();
  static void read(Value in, formats::Words& out, const Reading& reading);
  static void write(const formats::Words& words, const Writing& writing);
};

template <class T>
struct Codec<formats::OrFirstField<T>> : TransientCodec<formats::OrFirstField<T>> {
  static const Field& first() { return Fields<T>::get().all().front(); }

  static Outline outline() {
    static const std::string schema = formats::schema_with_short_form(type_of<T>());
    return {.shape = Shape::custom, .label = "object, or its first field", .schema = schema};
  }
  static void read(Value in, T& out, const Reading& reading) {
    if (in.is_map()) return Codec<T>::read(in, out, reading);
    first().type->read(in, first().in(&out), reading);
  }
  static void write(const T& record, const Writing& writing) {
    const T blank;
    if (Fields<T>::get().differences(&record, &blank) != 1) return Codec<T>::write(record, writing);
    first().type->write(first().in(&record), writing);
  }
  static bool equal(const T& left, const T& right) { return Codec<T>::equal(left, right); }
};

template <class T>
struct Codec<formats::Ordered<T>> : TransientCodec<formats::Ordered<T>> {
  static Outline outline() { return {Shape::map, &type_of<T>()}; }
  static void read(Value in, formats::Ordered<T>& out, const Reading& reading) {
    if (!in.is_map()) return reading.expected("an object", in);
    for (const Value member : in) {
      Codec<T>::read(member, out.emplace_back(member.key(), T()).second,
                     {reading.problems, Path(reading.path, member.key())});
    }
  }
  static void write(const formats::Ordered<T>& map, const Writing& writing) {
    writing.json.open_map();
    for (const auto& [key, value] : map) {
      writing.json.key(key);
      Codec<T>::write(value, writing);
    }
    writing.json.close_map();
  }
  static bool equal(const formats::Ordered<T>& left, const formats::Ordered<T>& right) {
    return encode(left) == encode(right);
  }
};

}  // namespace satchel
