#include "importer/reading/jobs.h"

#include <fmt/format.h>

#include "base/text/text.h"

namespace satchel::importer {

Mapping::Mapping(const fs::path& path, FileSource& files)
    : path_(path), folder_(path.parent_path()), map_(formats::MapFile::read(path, files)) {
  if (map_.project) project_ = (folder_ / *map_.project).lexically_normal();
  for (std::size_t rule = 0; rule < map_.tables.size(); ++rule) {
    if (const auto& file = map_.tables[rule].file) expand(*file, rule, tables_, files);
    for (const auto& [field, column] : map_.tables[rule].columns) {
      if (column.lookup && is_glob(column.lookup->file.value_or("")))
        std::ranges::move(glob(files, folder_, *column.lookup->file),
                          std::back_inserter(lookup_files_));
    }
  }
  for (std::size_t rule = 0; rule < map_.levels.size(); ++rule) {
    if (const auto& file = map_.levels[rule].file) expand(*file, rule, levels_, files);
  }
  Index without_rules;
  for (const std::string& file : map_.scripts) expand(file, 0, without_rules, files);
}

void Mapping::expand(const std::string& pattern, std::size_t rule, Index& index,
                     FileSource& files) {
  bool found = false;
  for (const fs::path& file : glob(files, folder_, pattern)) {
    const fs::path resolved = resolve(file);
    if (is_glob(pattern) && project_ && resolved == resolve(*project_)) continue;
    found = true;
    Named& named = index[resolved];
    std::vector<std::size_t>& rules = is_glob(pattern) ? named.by_glob : named.by_name;
    rules.push_back(rule);
    if (seen_.insert(resolved).second) files_.push_back(file);
  }
  if (!found)
    throw Error(ErrorCode::invalid,
                Problems{{.message = "no file matches " + quote(pattern), .file = path_.string()}});
}

// Returns the rules that name the file, or else those that name no file. If one file is imported
// with a mapping that is all about one other file, those rules apply, so that a renamed copy can be
// read.
template <class Rules>
std::vector<Rules> Mapping::rules_for(const std::vector<Rules>& all, const Index& index,
                                      const fs::path& file, bool is_alone) const {
  std::vector<Rules> chosen;
  if (const auto named = index.find(resolve(file)); named != index.end()) {
    const auto& [by_name, by_glob] = named->second;
    for (const std::size_t rule : by_name.empty() ? by_glob : by_name) chosen.push_back(all[rule]);
    return chosen;
  }
  std::ranges::copy_if(all, std::back_inserter(chosen),
                       [](const Rules& rules) { return !rules.file; });
  const auto names_the_first_file = [&](const Rules& rules) {
    return rules.file == all.front().file;
  };
  return chosen.empty() && is_alone && std::ranges::all_of(all, names_the_first_file) ? all
                                                                                      : chosen;
}

std::vector<Job> Mapping::jobs_for(const std::vector<fs::path>& files,
                                   const formats::TableRules& overrides) const {
  std::vector<Job> jobs;
  for (const fs::path& file : files) {
    const bool is_alone = files.size() == 1;
    const std::vector<formats::LevelRules> levels = rules_for(map_.levels, levels_, file, is_alone);
    Job& job = jobs.emplace_back(Job{file, rules_for(map_.tables, tables_, file, is_alone),
                                     levels.empty() ? formats::LevelRules() : levels.front()});
    job.is_unmapped_table = job.tables.empty() && !map_.tables.empty();
    if (job.tables.empty()) job.tables.emplace_back();
    for (formats::TableRules& rules : job.tables) rules = rules.overridden_by(overrides);
  }
  return jobs;
}

}  // namespace satchel::importer
