#pragma once

#include <map>

#include "base/error.h"
#include "base/os/files.h"

namespace satchel::cli {

// Words problems as workflow commands, which GitHub shows beside the file. It finds a file by its
// path from the root of the repository, and it counts lines where Satchel counts rows.
class Annotator {
 public:
  std::string command_for(std::string_view level, const Problem& problem);

 private:
  std::int64_t line_of(const Problem& problem);

  std::map<std::string, std::vector<std::int64_t>> lines_of_rows_;  // By file.
};

}  // namespace satchel::cli
