#pragma once

#include <map>
#include <set>

#include "formats/mapping.h"

namespace satchel::importer {

// A file to import, and how.
struct Job {
  fs::path file;
  std::vector<formats::TableRules> tables;  // Several can read different parts of it.
  formats::LevelRules level;
  bool is_unmapped_table = false;  // The mapping has rules for tables, but none for this file.
};

// A mapping file, with its globs expanded.
class Mapping {
 public:
  Mapping() = default;
  // Throws `invalid` for a glob that matches nothing, because that is most likely a typo.
  Mapping(const fs::path& path, FileSource& files);

  const fs::path& folder() const { return folder_; }
  const std::optional<fs::path>& project() const { return project_; }
  // The tables, levels and scripts that it names, in order.
  const std::vector<fs::path>& files() const { return files_; }

  // The files that are matched by look-ups whose `file` is a glob.
  const std::vector<fs::path>& lookup_files() const { return lookup_files_; }

  // Pairs each file with its rules. The settings in `overrides` replace those of every table.
  std::vector<Job> jobs_for(const std::vector<fs::path>& files,
                            const formats::TableRules& overrides = {}) const;

 private:
  // The indexes of the rules that match one file. If any gives its exact name, the globs do not
  // apply.
  struct Named {
    std::vector<std::size_t> by_name;
    std::vector<std::size_t> by_glob;
  };
  using Index = std::map<fs::path, Named>;

  void expand(const std::string& pattern, std::size_t rule, Index& index, FileSource& files);
  template <class Rules>
  std::vector<Rules> rules_for(const std::vector<Rules>& all, const Index& index,
                               const fs::path& file, bool is_alone) const;

  fs::path path_;
  fs::path folder_;
  formats::MapFile map_;
  std::optional<fs::path> project_;
  std::vector<fs::path> files_;
  std::vector<fs::path> lookup_files_;
  std::set<fs::path> seen_;
  Index tables_;
  Index levels_;
};

}  // namespace satchel::importer
