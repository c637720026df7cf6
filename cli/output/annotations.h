#pragma once

#include <map>

#include "base/error.h"
#include "base/os/files.h"

namespace satchel::cli {

// Formats problems as GitHub workflow commands, which show them beside the file. GitHub needs a
// path from the root of the repository and a line number, so this converts Satchel's paths and row
// numbers.
class Annotator {
 public:
  std::string command_for(std::string_view level, const Problem& problem);

 private:
  std::int64_t line_of(const Problem& problem);

  std::map<std::string, std::vector<std::int64_t>> lines_of_rows_;  // By file.
};

}  // namespace satchel::cli
