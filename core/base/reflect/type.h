#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/json/json_writer.h"
#include "base/json/value.h"
#include "base/reflect/packing.h"

// What Satchel can do with any declared type. A Codec<T> says how for one T; a Type is the same
// thing without the T, so that a struct's fields can be walked at run time. See fields.h.
namespace satchel {

// A set of names that fields can refer to, such as items or categories.
struct Domain {
  char tag;
  std::string_view noun;
  std::size_t max_length = 128;
  // A name needs no record, and exists as soon as something uses it, as a currency does.
  bool open = false;
};

// Limits on a field. They pass through optionals, lists and maps: the numeric ones apply to the
// numbers inside, and the textual ones to the text inside or, in a map, to its keys.
struct Constraints {
  static constexpr std::size_t kDefaultMaxLength = 65'536;
  static constexpr std::size_t kDefaultMaxCount = 100'000;

  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  bool above_min = false;

  std::size_t max_length = kDefaultMaxLength;
  bool is_name = false;  // Not empty, and no control character.
  std::span<const std::string_view> one_of;
  const Domain* refers_to = nullptr;

  std::size_t max_count = kDefaultMaxCount;
  bool unique = false;
  // In this map a missing key means 0 or null. That is always so in a map of counts.
  bool sparse = false;
};

inline constexpr Constraints kUnconstrained;

// The context of one read. Reading merges onto what is there, as in RFC 7396.
struct Reading {
  Problems& problems;
  const Path& path;
  const Constraints& constraints = kUnconstrained;
  // True if the value is new. Its required fields must then be given, and a map replaces its
  // default instead of adding to it.
  bool fresh = true;
  // What null resets a struct's fields to, if not their declared defaults.
  const void* defaults = nullptr;

  void fail(std::string message) const { problems.push_back({path.pointer(), std::move(message)}); }
  // Reports "must be <wanted>, not <what it is>".
  void expected(std::string_view wanted, Value found) const;
};

struct Writing {
  JsonWriter& json;
  bool omit_defaults = false;
};

// Called for each name that a value refers to. It may change the name.
using ReferenceVisitor = std::function<void(const Domain&, const Path&, std::string& name)>;

struct Visiting {
  const ReferenceVisitor& visitor;
  const Path& path;
  const Constraints& constraints = kUnconstrained;
};

struct Field;
struct Type;

// What a type looks like from outside, for schemas, help, table columns and scenario checks.
struct Outline {
  enum class Shape : std::uint8_t {
    boolean,
    integer,
    number,
    text,
    choice,
    any,
    optional,
    list,
    map,
    record,
    partial,  // A record with any of its fields left out: a patch, or chosen fields.
    custom,
  };

  Shape shape;
  const Type* element = nullptr;              // optional, list, map, partial
  std::span<const Field> fields;              // record
  std::span<const std::string_view> choices;  // choice
  std::string_view label;                     // custom
  std::string_view schema;                    // custom

  // The outline inside an optional or a partial record.
  const Outline& unwrapped() const;
  const Field* field(std::string_view name) const;
};

using Shape = Outline::Shape;

struct Type {
  Outline outline;
  void (*read)(Value in, void* out, const Reading& reading);
  void (*write)(const void* value, const Writing& writing);
  void (*pack)(const void* value, Packer& out);
  void (*unpack)(Unpacker& in, void* out);
  void (*visit)(void* value, const Visiting& visiting);
  bool (*equal)(const void* left, const void* right);
  void (*assign)(void* to, const void* from);
};

struct Field {
  std::string_view name;
  std::string_view description;
  const Type* type;
  std::size_t offset;
  const void* default_value;
  Constraints constraints;
  std::string_view headers;  // The table headers it answers to, best first, separated by spaces.
  bool required = false;
  bool omit_default = false;
  bool holds_references = false;

  void* in(void* record) const { return static_cast<char*>(record) + offset; }
  const void* in(const void* record) const { return static_cast<const char*>(record) + offset; }
  bool is_default_in(const void* record) const { return type->equal(in(record), default_value); }
};

template <class T>
struct Codec;

// A base for codecs of values that refer to nothing and compare with ==.
template <class T>
struct PlainCodec {
  static void visit(T& /*value*/, const Visiting& /*visiting*/) {}
  static bool equal(const T& left, const T& right) { return left == right; }
};

// A base for codecs of values that appear only in requests and replies, and are never stored.
template <class T>
struct TransientCodec : PlainCodec<T> {
  static void pack(const T& /*value*/, Packer& /*out*/) { throw std::logic_error("not storable"); }
  static void unpack(Unpacker& /*in*/, T& /*out*/) { throw std::logic_error("not storable"); }
};

template <class T>
const Type& type_of() {
  using C = Codec<T>;
  static const Type type{
      C::outline(),
      [](Value in, void* out, const Reading& how) { C::read(in, *static_cast<T*>(out), how); },
      [](const void* value, const Writing& how) { C::write(*static_cast<const T*>(value), how); },
      [](const void* value, Packer& out) { C::pack(*static_cast<const T*>(value), out); },
      [](Unpacker& in, void* out) { C::unpack(in, *static_cast<T*>(out)); },
      [](void* value, const Visiting& how) { C::visit(*static_cast<T*>(value), how); },
      [](const void* left, const void* right) {
        return C::equal(*static_cast<const T*>(left), *static_cast<const T*>(right));
      },
      [](void* to, const void* from) { *static_cast<T*>(to) = *static_cast<const T*>(from); },
  };
  return type;
}

}  // namespace satchel
