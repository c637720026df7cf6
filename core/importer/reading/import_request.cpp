#include "importer/reading/import_request.h"

#include <fmt/format.h>

#include "base/text/number.h"
#include "base/text/text.h"

namespace satchel::importer {
namespace {

// The file and cell behind a pointer such as /parts/0/items/17/stack.
Problem place_of(const SourceReader& reader, std::string_view pointer) {
  constexpr std::size_t kDepthOfRecord = 4;
  const std::vector<std::string> keys = split_pointer(pointer);
  if (keys.size() < 2) return {};
  const ReadPart& part = reader.parts.at(parse_integer(keys[1]).value());
  Problem found;
  if (keys.size() >= kDepthOfRecord && part.records.place)
    found =
        part.records.place(parse_integer(keys[3]).value(), std::span(keys).subspan(kDepthOfRecord));
  found.file = part.file;
  return found;
}

Problem placed(const SourceReader& reader, const Problem& problem,
               std::string_view about_categories) {
  if (!problem.file.empty()) return problem;
  Problem found = place_of(reader, problem.path);
  found.path = problem.path;
  found.message = problem.message;
  if (!problem.clashes_with.empty()) {
    const Problem first = place_of(reader, problem.clashes_with);
    found.message += "; the first is at " +
                     (first.cell.empty() || first.file != found.file ? first.place() : first.cell);
  }
  if (problem.missing == kCategories.noun || problem.missing == kSlots.noun)
    found.message += fmt::format(" ({})", about_categories);
  return found;
}

}  // namespace

std::vector<protocol::ImportPart> parts_of(const SourceReader& reader,
                                           const ProgressListener& on_progress) {
  std::size_t total = 0;
  for (const ReadPart& part : reader.parts) total += part.records.patches.size;
  if (total > kMaxBatch)
    throw Error(ErrorCode::too_large, fmt::format("one import takes at most {}, not {}",
                                                  counted(kMaxBatch, "row"), total));
  std::vector<protocol::ImportPart> parts;
  std::size_t start = 0;
  for (const ReadPart& part : reader.parts) {
    protocol::ImportPart& given = parts.emplace_back(part.heading);
    given.rows = part.records.rows;
    const Sequence<Value>& patches = part.records.patches;
    const auto produce = [&patches, on_progress, start, total](std::size_t first, std::size_t last,
                                                               const auto& receive) {
      patches.produce(first, last, receive);
      if (on_progress) on_progress(start + last, total);
    };
    given.list_for(*part.records.domain) = {patches.size, produce};
    start += part.records.patches.size;
  }
  return parts;
}

Error placed_refusal(const SourceReader& reader, const Error& refusal,
                     std::string_view about_categories) {
  Problems problems = reader.problems;
  const ErrorCode code = problems.empty() ? refusal.code : ErrorCode::invalid;
  // A cell that could not be read is not blamed again for what the project made of it.
  std::set<std::string> unreadable;
  for (const Problem& problem : problems) {
    if (!problem.column.empty()) unreadable.insert(problem.place() + problem.cell);
  }
  for (const Problem& problem : refusal.problems) {
    Problem found = placed(reader, problem, about_categories);
    if (!unreadable.contains(found.place() + found.cell)) problems.push_back(std::move(found));
  }
  for (Problem& problem : problems) {
    if (!problem.cell.empty()) problem.message += fmt::format(" ({})", printable(problem.cell));
  }
  std::ranges::stable_sort(problems, {}, [](const Problem& problem) {
    const std::string_view sheet =
        problem.line == 0 ? std::string_view(problem.cell).substr(0, problem.cell.rfind('!')) : "";
    return std::tuple(std::string_view(problem.file), sheet, problem.line, problem.row);
  });
  return {code, std::move(problems)};
}

ImportReport report_of(const SourceReader& reader, protocol::ImportResult result) {
  ImportReport report = reader.report;
  static_cast<protocol::ImportResult&>(report) = std::move(result);
  std::ranges::move(
      near_duplicates(reader.vocabulary().inventory.categories, report.categories_added),
      std::back_inserter(report.warnings));
  return report;
}

}  // namespace satchel::importer
