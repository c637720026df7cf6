#pragma once

#include <string>
#include <vector>

#include "base/reflect/type.h"

// Describes declared types to people and to other programs.
namespace satchel {

enum class Direction : std::uint8_t {
  input,   // What may be sent: null resets a field, and only required ones must be there.
  output,  // What is written: every field, unless it is omitted at its default.
};

// A self-contained JSON Schema, valid from draft 7 to 2020-12.
std::string json_schema(const Type& type, Direction direction);

// One line of help for a field.
struct FieldHelp {
  std::string name;  // Dotted below the top level.
  std::string type;  // With its range or choices.
  std::string default_value;
  std::string_view description;
};

// Every field of a record, followed by the fields of its parts down to `depth` levels.
std::vector<FieldHelp> field_help(const Type& type, int depth);

}  // namespace satchel
