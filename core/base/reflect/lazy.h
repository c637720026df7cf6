#pragma once

#include <functional>
#include <memory>

#include "base/reflect/fields.h"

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

// A merge patch for a record whose type is known only at run time.
template <>
struct Codec<Value> : TransientCodec<Value> {
  static Outline outline() { return {Shape::any}; }
  static void read(Value in, Value& out, const Reading& reading) {
    if (!in.is_map()) return reading.expected("an object", in);
    out = in;
  }
  static void write(Value value, const Writing& writing) { writing.json.value(value); }
  static bool equal(Value left, Value right) { return !left.exists() && !right.exists(); }
};

// A list whose elements are made on demand. An element is valid only during the call that receives
// it.
template <class T>
struct Sequence {
  using Receiver = std::function<void(const T&)>;

  std::size_t size = 0;
  // Gives the elements from `first` up to `last`. Several threads may call it at once.
  std::function<void(std::size_t first, std::size_t last, const Receiver&)> produce;

  static Sequence of(std::vector<T> elements) {
    return made_from(std::move(elements), [](const T& element) -> const T& { return element; });
  }
  template <class Source, class Make>
  static Sequence made_from(std::vector<Source> sources, Make make) {
    const auto held = std::make_shared<const std::vector<Source>>(std::move(sources));
    return {held->size(),
            [held, make](std::size_t first, std::size_t last, const Receiver& receive) {
              for (; first < last; ++first) receive(make((*held)[first]));
            }};
  }

  void for_each(const Receiver& receive) const {
    constexpr std::size_t kStride = 1024;  // Lets a producer show progress.
    for (std::size_t first = 0; first < size; first += kStride)
      produce(first, std::min(first + kStride, size), receive);
  }
};

// The same patches, without their type. The result points into the argument.
template <class T>
Sequence<Value> untyped(const Sequence<Patch<T>>& patches) {
  const auto produce = [&](std::size_t first, std::size_t last, const auto& receive) {
    patches.produce(first, last, [&](const Patch<T>& patch) { receive(patch.value); });
  };
  return {patches.size, produce};
}

template <class T>
struct Codec<Sequence<T>> : TransientCodec<Sequence<T>> {
  static Outline outline() { return {Shape::list, &type_of<T>()}; }
  static void read(Value in, Sequence<T>& out, const Reading& reading) {
    std::vector<T> elements;
    Codec<std::vector<T>>::read(in, elements, reading);
    out = Sequence<T>::of(std::move(elements));
  }
  static void write(const Sequence<T>& sequence, const Writing& writing) {
    writing.json.open_list();
    sequence.for_each([&](const T& element) { Codec<T>::write(element, writing); });
    writing.json.close_list();
  }
  static bool equal(const Sequence<T>& left, const Sequence<T>& right) {
    return left.size == 0 && right.size == 0;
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
