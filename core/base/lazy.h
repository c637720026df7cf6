#pragma once

#include <functional>

#include "base/fields.h"

// Parts of requests and replies that are decoded or encoded only when used, so that a command over
// a million records holds one of them at a time.
namespace satchel {

// A merge patch for a T. Only the handler knows what it applies to.
template <class T>
struct Patch {
  Value value;

  void apply(T& target, const Reading& reading) const {
    if (value.exists()) Codec<T>::read(value, target, reading);
  }
};

template <class T>
struct Codec<Patch<T>> : TransientCodec<Patch<T>> {
  static Outline outline() { return {Shape::partial, &type_of<T>()}; }
  static void read(Value in, Patch<T>& out, const Reading& reading) {
    if (!in.is_map()) return reading.expected("an object", in);
    out.value = in;
  }
  static void write(const Patch<T>& patch, const Writing& writing) {
    writing.json.value(patch.value);
  }
  static bool equal(const Patch<T>& left, const Patch<T>& right) {
    return !left.value.exists() && !right.value.exists();
  }
};

// A list that is produced element by element. Each element lives only for its call.
template <class T>
struct Sequence {
  using Receiver = std::function<void(const T&)>;

  std::function<void(const Receiver&)> produce;

  void for_each(const Receiver& receive) const {
    if (produce) produce(receive);
  }
};

template <class T>
struct Codec<Sequence<T>> : TransientCodec<Sequence<T>> {
  static Outline outline() { return {Shape::list, &type_of<T>()}; }
  static void read(Value in, Sequence<T>& out, const Reading& reading) {
    if (!in.is_list()) return reading.expected("a list", in);
    if (!check_count(in.size(), reading)) {
      throw Error(ErrorCode::too_large, Problems{reading.problems.back()});
    }
    out.produce = [in, pointer = reading.path.pointer()](const auto& receive) {
      std::size_t index = 0;
      for (const Value element : in) {
        T decoded{};
        Problems problems;
        const Path root;
        Codec<T>::read(element, decoded, {problems, Path(root, index++)});
        for (Problem& problem : problems) problem.path.insert(0, pointer);
        throw_if_any(problems);
        receive(decoded);
      }
    };
  }
  static void write(const Sequence<T>& sequence, const Writing& writing) {
    writing.json.open_list();
    sequence.for_each([&](const T& element) { Codec<T>::write(element, writing); });
    writing.json.close_list();
  }
  static bool equal(const Sequence<T>& left, const Sequence<T>& right) {
    return !left.produce && !right.produce;
  }
};

// Some of a record's fields, in a reply.
template <class T>
struct Excerpt {
  T record;
  FieldTable::Mask fields = FieldTable::kAll;
};

template <class T>
struct Codec<Excerpt<T>> : TransientCodec<Excerpt<T>> {
  static Outline outline() { return {Shape::partial, &type_of<T>()}; }
  static void read(Value in, Excerpt<T>& out, const Reading& reading) {
    Codec<T>::read(in, out.record, {reading.problems, reading.path, kUnconstrained, false});
  }
  static void write(const Excerpt<T>& excerpt, const Writing& writing) {
    Fields<T>::get().write(&excerpt.record, writing, excerpt.fields);
  }
  static bool equal(const Excerpt<T>& left, const Excerpt<T>& right) {
    return Codec<T>::equal(left.record, right.record);
  }
};

}  // namespace satchel
