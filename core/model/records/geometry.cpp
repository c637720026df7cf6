#include "model/records/geometry.h"

#include <array>

#include "base/reflect/scalars.h"
#include "model/records/domains.h"

namespace satchel {
namespace {

constexpr Constraints kCoordinate{.min = -Vec3::kMaxCoordinate, .max = Vec3::kMaxCoordinate};
constexpr Constraints kExtent{.min = 0, .max = kMaxLength, .above_min = true};

std::array<double, 3> read_numbers(Value list, const Constraints& limits, const Reading& reading) {
  std::array<double, 3> numbers{};
  std::size_t index = 0;
  for (const Value number : list) {
    Codec<double>::read(number, numbers.at(index),
                        {reading.problems, Path(reading.path, index), limits});
    ++index;
  }
  return numbers;
}

void write_numbers(std::initializer_list<double> numbers, JsonWriter& json) {
  json.open_list();
  for (const double number : numbers) json.number(number);
  json.close_list();
}

}  // namespace

Outline Codec<Vec3>::outline() {
  return {.shape = Shape::custom,
          .label = "[x, y] or [x, y, z]",
          .schema = R"({"type": "array", "minItems": 2, "maxItems": 3,
                        "items": {"type": "number", "minimum": -1e9, "maximum": 1e9}})"};
}

void Codec<Vec3>::read(Value in, Vec3& out, const Reading& reading) {
  if (!in.is_list() || in.size() < 2 || in.size() > 3) {
    return reading.fail("must be a list of two or three numbers: [x, y] or [x, y, z]");
  }
  const auto [x, y, z] = read_numbers(in, kCoordinate, reading);
  out = {x, y, z};
}

void Codec<Vec3>::write(Vec3 point, const Writing& writing) {
  write_numbers({point.x, point.y, point.z}, writing.json);
}

void Codec<Vec3>::pack(Vec3 point, Packer& out) {
  for (const double coordinate : {point.x, point.y, point.z}) out.number(coordinate);
}

Outline Codec<Size>::outline() {
  return {.shape = Shape::custom,
          .label = "[width, depth]",
          .schema = R"({"type": "array", "minItems": 2, "maxItems": 2,
                        "items": {"type": "number", "exclusiveMinimum": 0, "maximum": 1e6}})"};
}

void Codec<Size>::read(Value in, Size& out, const Reading& reading) {
  if (!in.is_list() || in.size() != 2) {
    return reading.fail("must be a list of two numbers: [width, depth]");
  }
  const auto numbers = read_numbers(in, kExtent, reading);
  out = {numbers[0], numbers[1]};
}

void Codec<Size>::write(Size size, const Writing& writing) {
  write_numbers({size.width, size.depth}, writing.json);
}

void Codec<Size>::pack(Size size, Packer& out) {
  out.number(size.width);
  out.number(size.depth);
}

}  // namespace satchel
