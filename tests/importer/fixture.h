#pragma once

#include <fmt/format.h>

#include "importer/importer.h"
#include "tests/support.h"

namespace satchel::testing {

class Importer : public ::testing::Test {
 protected:
  importer::ImportReport import(std::string_view text, const importer::ImportOptions& options = {},
                                std::string_view name = "items.csv") {
    return importer::import_files(project_, {scratch_.write(name, text)}, options).report;
  }
  // Each as "row:column: message".
  std::string problems(std::string_view text, const importer::ImportOptions& options = {},
                       std::string_view name = "items.csv") {
    const std::string before = project_.hash();
    std::string report;
    for (const Problem& problem : error_of([&] { import(text, options, name); }).problems) {
      report += fmt::format("{}:{}: {}\n", problem.row != 0 ? problem.row : problem.line,
                            problem.column, problem.message);
    }
    EXPECT_EQ(project_.hash(), before);
    return report;
  }
  std::string item(std::string_view id) {
    return encode(project_.snapshot().get<Item>(id, {}), true);
  }
  std::string hash_of(std::string_view text, const importer::ImportOptions& options = {},
                      std::string_view name = "items.csv") {
    Driver fresh;
    importer::import_files(fresh, {scratch_.write(name, text)}, options);
    return fresh.hash();
  }

  // Options that name a mapping file with this text.
  importer::ImportOptions mapped(std::string_view yaml) {
    return {.map = scratch_.write("map.yaml", yaml)};
  }

  Scratch scratch_;
  Driver project_;
};

}  // namespace satchel::testing
