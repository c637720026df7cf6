#include "cli/output/diff_report.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "base/text/text.h"
#include "experiment/line_diff.h"
#include "formats/registry.h"

namespace satchel::cli {
namespace {

// A comment on GitHub has at most 65,536 characters.
constexpr std::size_t kLongestSection = 28'000;

struct ChangeMarker {
  std::string_view word;
  Tone tone;
};

ChangeMarker sign_of(experiment::ChangeKind change) {
  if (change == experiment::ChangeKind::added) return {"+ ", Tone::good};
  if (change == experiment::ChangeKind::removed) return {"- ", Tone::bad};
  return {"~ ", Tone::notice};
}

ChangeMarker mark_of(const experiment::FindingEffect& effect) {
  if (effect.change == experiment::ChangeKind::removed) return {"fixed", Tone::good};
  return {name_of(effect.finding.severity), effect.is_regression() ? Tone::bad : Tone::notice};
}

ChangeMarker mark_of(const experiment::ScenarioEffect& effect) {
  if (effect.after == scenario::Verdict::failed) return {"fails", Tone::bad};
  return effect.before == scenario::Verdict::failed ? ChangeMarker{"fixed", Tone::good}
                                                    : ChangeMarker{"differs", Tone::notice};
}

std::string summary_of(const std::vector<experiment::RecordDiff>& records) {
  std::vector<std::string> counts;
  for (const experiment::ChangeKind kind :
       {experiment::ChangeKind::added, experiment::ChangeKind::changed,
        experiment::ChangeKind::removed}) {
    if (const auto count = std::ranges::count(records, kind, &experiment::RecordDiff::change);
        count > 0)
      counts.push_back(fmt::format("{} {}", counted(count, "record"), name_of(kind)));
  }
  return counts.empty() ? "no differences" : fmt::format("{}", fmt::join(counts, ", "));
}

std::string summary_of(const experiment::Gameplay& gameplay) {
  return fmt::format("{}; {} and {} of {} changed", counted(gameplay.regressions, "regression"),
                     counted(gameplay.findings.size(), "finding"), gameplay.scenarios.size(),
                     counted(gameplay.scenarios_run, "scenario"));
}

// The lines that differ, if the field is a text of several lines.
std::vector<experiment::LineChange> lines_of(const FieldChange& field) {
  const Document before = parse_json(field.before.json);
  const Document after = parse_json(field.after.json);
  const auto has_lines = [](const Document& side) {
    return side.root().text().find('\n') != std::string_view::npos;
  };
  if (!has_lines(before) && !has_lines(after)) return {};
  return experiment::line_changes(before.root().text(), after.root().text());
}

void print_field(const Console& out, const FieldChange& field, experiment::ChangeKind change) {
  const Styled name{fmt::format("    {}: ", field.field), Tone::key};
  const Styled before{experiment::shown(field.before), Tone::bad};
  const Styled after{experiment::shown(field.after), Tone::good};
  const std::vector<experiment::LineChange> lines = lines_of(field);
  if (lines.empty()) {
    return out.line(change == experiment::ChangeKind::changed
                        ? Line{name, before, {" → "}, after}
                        : Line{name, change == experiment::ChangeKind::added ? after : before});
  }
  out.line({{fmt::format("    {}:", field.field), Tone::key}});
  for (const experiment::LineChange& line : lines) {
    out.line({{fmt::format("      {:>4} ", line.number), Tone::faint},
              {(line.is_added ? "+ " : "- ") + replace_all(line.text, "\t", "    "),
               line.is_added ? Tone::good : Tone::bad}});
  }
}

// Escapes text for Markdown, which allows a backslash before any ASCII punctuation. An escaped
// @name would still notify that user, so an invisible character is put into it.
std::string plain(std::string_view text) {
  constexpr std::string_view kSpecial = "\\`*_[]<>&|~#$!";
  std::string escaped;
  for (const char c : printable(text)) {
    if (kSpecial.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
    if (c == '@') escaped += "&#8203;";
  }
  return replace_all(replace_all(escaped, "://", ":&#8203;//"), "www.", "www&#8203;.");
}

// Joins as many lines as fit, and counts the rest.
std::string section_of(const std::vector<std::string>& lines) {
  std::string text;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (text.size() + lines[index].size() > kLongestSection)
      return fmt::format("{}\n{} more; `satchel diff` shows them all.\n", text,
                         lines.size() - index);
    text += lines[index] + '\n';
  }
  return text;
}

std::vector<std::string> rows_of(const experiment::RecordDiff& record) {
  const auto row = [&](std::string_view field, std::string_view before, std::string_view after) {
    return fmt::format("| {} | {} | {} | {} | {} |", plain(record.label()), plain(field),
                       plain(before), plain(after),
                       record.source ? plain(formats::describe_place(*record.source)) : "");
  };
  if (record.change != experiment::ChangeKind::changed) {
    std::vector<std::string> fields;
    for (const FieldChange& field : record.fields)
      fields.push_back(fmt::format(
          "{}: {}", field.field,
          experiment::brief(record.change == experiment::ChangeKind::added ? field.after
                                                                           : field.before)));
    const std::string whole = fmt::format("{}", fmt::join(fields, ", "));
    return {record.change == experiment::ChangeKind::added ? row("(added)", "", whole)
                                                           : row("(removed)", whole, "")};
  }
  std::vector<std::string> rows;
  for (const FieldChange& field : record.fields) {
    const std::vector<experiment::LineChange> lines = lines_of(field);
    if (lines.empty())
      rows.push_back(
          row(field.field, experiment::brief(field.before), experiment::brief(field.after)));
    for (const experiment::LineChange& line : lines)
      rows.push_back(row(fmt::format("{}, line {}", field.field, line.number),
                         line.is_added ? "" : line.text, line.is_added ? line.text : ""));
  }
  return rows;
}

}  // namespace

void ProjectDiff::describe(Fields<ProjectDiff>& fields) {
  fields.add("records", &ProjectDiff::records, "Those that differ");
  fields.add("gameplay", &ProjectDiff::gameplay, "What that does to play, if asked for")
      .omit_default();
}

void print_gameplay(const Console& out, const experiment::Gameplay& gameplay) {
  const auto print = [&](const auto& effect) {
    const auto [word, tone] = mark_of(effect);
    out.line({{fmt::format("{:<9}", word), tone}, {effect.summary}});
  };
  std::ranges::for_each(gameplay.findings, print);
  std::ranges::for_each(gameplay.scenarios, print);
  out.line({{summary_of(gameplay), gameplay.regressions > 0 ? Tone::bad : Tone::good}});
}

void print_diff(const Console& out, const ProjectDiff& diff) {
  for (const experiment::RecordDiff& record : diff.records) {
    const auto [sign, tone] = sign_of(record.change);
    out.line({{std::string(sign), tone},
              {record.label(), Tone::strong},
              {record.source ? fmt::format(" ({})", formats::describe_place(*record.source)) : "",
               Tone::faint}});
    for (const FieldChange& field : record.fields) print_field(out, field, record.change);
  }
  out.line(summary_of(diff.records));
  if (!diff.gameplay) return;
  out.line("");
  print_gameplay(out, *diff.gameplay);
}

std::string markdown_of(const ProjectDiff& diff) {
  std::string text;
  if (diff.gameplay) {
    std::vector<std::string> lines;
    const auto add = [&](const auto& effect) {
      lines.push_back(fmt::format("- **{}:** {}", mark_of(effect).word, plain(effect.summary)));
    };
    std::ranges::for_each(diff.gameplay->findings, add);
    std::ranges::for_each(diff.gameplay->scenarios, add);
    text += fmt::format("### Gameplay: {}\n\n{}{}", summary_of(*diff.gameplay), section_of(lines),
                        lines.empty() ? "" : "\n");
  }
  text += fmt::format("### Content: {}\n", summary_of(diff.records));
  if (diff.records.empty()) return text;
  std::vector<std::string> rows{"| Record | Field | Before | After | Source |",
                                "| --- | --- | --- | --- | --- |"};
  for (const experiment::RecordDiff& record : diff.records) {
    for (std::string& row : rows_of(record)) rows.push_back(std::move(row));
  }
  return text + '\n' + section_of(rows);
}

}  // namespace satchel::cli
