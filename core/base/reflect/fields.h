#pragma once

#include <vector>

#include "base/reflect/containers.h"
#include "base/reflect/scalars.h"
#include "base/reflect/type.h"

// A struct declares its fields once, in a static `describe` function:
//
//   void Pickup::describe(Fields<Pickup>& fields) {
//     fields.add("item", &Pickup::item, "What is picked up").required().refers_to(kItems);
//     fields.add("count", &Pickup::count, "How many").range(1, 1e9);
//   }
//
// Defaults are the member initialisers. Decoding, validation, encoding, storage, references,
// schemas, help and table columns all follow from this.
//
// A stored struct is packed by field position, leaving out defaults. So add new fields at the
// end, and treat moving a field or changing its default as a new format version.
namespace satchel {

class FieldOptions {
 public:
  explicit FieldOptions(Field& field) : field_(field) {}

  FieldOptions& required() { return set(field_.required, true); }
  // Left out of replies while it has its default value.
  FieldOptions& omit_default() { return set(field_.omit_default, true); }
  FieldOptions& headers(std::string_view names) { return set(field_.headers, names); }

  FieldOptions& at_least(double min) { return set(limits().min, min); }
  FieldOptions& range(double min, double max) { return at_least(min).set(limits().max, max); }
  FieldOptions& positive(double max) { return range(0, max).set(limits().above_min, true); }

  FieldOptions& max_length(std::size_t length) { return set(limits().max_length, length); }
  FieldOptions& any_length() { return max_length(SIZE_MAX); }
  FieldOptions& name(std::size_t length) { return max_length(length).set(limits().is_name, true); }
  FieldOptions& one_of(std::span<const std::string_view> names) {
    return set(limits().one_of, names);
  }
  FieldOptions& refers_to(const Domain& domain) {
    return name(domain.max_length)
        .set(limits().refers_to, &domain)
        .set(field_.holds_references, true);
  }

  FieldOptions& max_count(std::size_t count) { return set(limits().max_count, count); }
  FieldOptions& any_count() { return max_count(SIZE_MAX); }
  FieldOptions& sparse() { return set(limits().sparse, true); }
  FieldOptions& unique() { return set(limits().unique, true); }

 private:
  Constraints& limits() { return field_.constraints; }

  template <class T>
  FieldOptions& set(T& option, T value) {
    option = value;
    return *this;
  }

  Field& field_;
};

// The fields of one struct, and every operation on it, without its C++ type.
class FieldTable {
 public:
  using Mask = std::uint64_t;  // One bit per field.
  static constexpr Mask kAll = UINT64_MAX;

  std::span<const Field> all() const { return fields_; }
  // The named fields. A name that is none of them is a problem at `path`.
  Mask select(const std::vector<std::string>& names, const Path& path) const;
  Mask differences(const void* left, const void* right) const;
  void assign(void* to, const void* from) const;
  std::vector<std::string_view> names(Mask mask = kAll) const;

  void read(Value in, void* out, const Reading& reading) const;
  void write(const void* record, const Writing& writing, Mask mask = kAll) const;
  void pack(const void* record, Packer& out) const;
  // `out` must hold the defaults.
  void unpack(Unpacker& in, void* out) const;
  void visit(void* record, const Visiting& visiting) const;

 protected:
  FieldOptions append(const Field& field);

 private:
  std::size_t find(std::string_view name, std::size_t likely) const;
  std::string unknown(std::string_view name) const;

  std::vector<Field> fields_;
};

template <class T>
class Fields : public FieldTable {
 public:
  static const Fields& get() {
    static const Fields fields;
    return fields;
  }

  // The member may belong to a base of T.
  template <class Member, class Owner>
  FieldOptions add(std::string_view name, Member Owner::*member, std::string_view description) {
    const void* part = &(defaults_.*member);
    return append({name, description, &type_of<Member>(), offset_of(part), part});
  }

  // One element of an array, which is read and described as `type`.
  template <class Member, std::size_t Size>
  FieldOptions add_element(std::string_view name, std::array<Member, Size> T::*array,
                           std::size_t index, const Type& type, std::string_view description) {
    const void* part = &(defaults_.*array).at(index);
    return append({name, description, &type, offset_of(part), part});
  }

 private:
  std::size_t offset_of(const void* part) const {
    return static_cast<const char*>(part) - reinterpret_cast<const char*>(&defaults_);
  }

  Fields() { T::describe(*this); }

  const T defaults_{};
};

template <class T>
concept Described = requires(Fields<T>& fields) {
  T::describe(fields);
};

template <Described T>
struct Codec<T> {
  static const FieldTable& table() { return Fields<T>::get(); }

  static Outline outline() { return {.shape = Shape::record, .fields = table().all()}; }
  static void read(Value in, T& out, const Reading& reading) { table().read(in, &out, reading); }
  static void write(const T& record, const Writing& writing) { table().write(&record, writing); }
  static void pack(const T& record, Packer& out) { table().pack(&record, out); }
  static void unpack(Unpacker& in, T& out) { table().unpack(in, &out); }
  static void visit(T& record, const Visiting& visiting) { table().visit(&record, visiting); }
  static bool equal(const T& left, const T& right) {
    return table().differences(&left, &right) == 0;
  }
};

// Reads a T from JSON, and throws one `invalid` Error with every problem that it finds.
template <class T>
T decode(Value in, const Path& path = {}) {
  T out{};
  Problems problems;
  Codec<T>::read(in, out, {problems, path});
  throw_if_any(problems);
  return out;
}

template <class T>
std::string encode(const T& value, bool omit_defaults = false) {
  std::string text;
  JsonWriter json(text);
  Codec<T>::write(value, {json, omit_defaults});
  return text;
}

// The params or result of a command that has none.
struct Nothing {
  static void describe(Fields<Nothing>& /*fields*/) {}
};

}  // namespace satchel
