#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/json/value.h"

namespace satchel {

// Turns the JSON pointers of problems into lines of the file that a document came from.
class Locator {
 public:
  Locator(const Document& document, std::string file);

  std::int64_t line_of(Value value) const;

  // Returns the error with a line on each problem. The problems' pointers start at `root`.
  Error place(const Error& error, Value root);

 private:
  Value nearest(Value root, std::string_view pointer);

  std::string file_;
  std::vector<std::size_t> line_starts_;
  std::map<std::size_t, std::vector<Value>> elements_by_offset_;
};

// Throws if git has left conflict markers in the text, with the line of each conflict.
void refuse_conflict_markers(std::string_view text);

// The error, with every problem that has no file yet assigned to this one.
Error in_file(const Error& error, const std::string& file);

// Runs `read`, and names the file in any error that it throws.
template <class Read>
auto naming_file(const std::string& file, const Read& read) {
  try {
    return read();
  } catch (const Error& error) {
    throw in_file(error, file);
  }
}

}  // namespace satchel
