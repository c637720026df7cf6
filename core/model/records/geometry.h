#pragma once

#include <cmath>

#include "base/reflect/type.h"

namespace satchel {

// A point or a displacement: x and y on the ground, z up.
struct Vec3 {
  static constexpr double kMaxCoordinate = 1e9;

  double x = 0;
  double y = 0;
  double z = 0;

  Vec3 operator+(Vec3 other) const { return {x + other.x, y + other.y, z + other.z}; }
  Vec3 operator-(Vec3 other) const { return {x - other.x, y - other.y, z - other.z}; }
  Vec3 operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  Vec3 operator/(double divisor) const { return {x / divisor, y / divisor, z / divisor}; }
  bool operator==(const Vec3&) const = default;

  double squared_length() const { return x * x + y * y + z * z; }
  double length() const { return std::sqrt(squared_length()); }
};

// The extent of a box on the ground.
struct Size {
  double width = 1;
  double depth = 1;

  bool operator==(const Size&) const = default;
};

template <>
struct Codec<Vec3> : PlainCodec<Vec3> {
  static Outline outline();
  static void read(Value in, Vec3& out, const Reading& reading);
  static void write(Vec3 point, const Writing& writing);
  static void pack(Vec3 point, Packer& out);
  static void unpack(Unpacker& in, Vec3& out) { out = {in.number(), in.number(), in.number()}; }
};

template <>
struct Codec<Size> : PlainCodec<Size> {
  static Outline outline();
  static void read(Value in, Size& out, const Reading& reading);
  static void write(Size size, const Writing& writing);
  static void pack(Size size, Packer& out);
  static void unpack(Unpacker& in, Size& out) { out = {in.number(), in.number()}; }
};

}  // namespace satchel
