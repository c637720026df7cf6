#include "experiment/sweep_files.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text/number.h"
#include "base/text/text.h"
#include "experiment/record_diff.h"
#include "formats/csv/csv_writer.h"
#include "formats/tables/columns/cell_text.h"

namespace satchel::experiment {
namespace {

using CsvRow = std::vector<std::string>;

CsvRow with(CsvRow row, const CsvRow& more) {
  row.insert(row.end(), more.begin(), more.end());
  return row;
}

CsvRow figures_of(const std::string& measure, const Distribution& values) {
  CsvRow row{measure, encode(values.mean), encode(values.deviation), encode(values.min)};
  for (const int percent : Distribution::kPercentiles)
    row.push_back(encode(values.percentile(percent)));
  return with(row, {encode(values.max)});
}

class Chart {
 public:
  void heading(std::string_view text) {
    y_ += 2 * kLine;
    body_ += fmt::format(R"(<text x="{}" y="{}" font-weight="bold">{}</text>)"
                         "\n",
                         kMargin, y_, scenario::xml_text(text));
  }

  void caption(std::string_view text) {
    y_ += kLine;
    body_ += fmt::format(R"(<text x="{}" y="{}">{}</text>)"
                         "\n",
                         kMargin, y_, scenario::xml_text(text));
  }

  // Draws one bar. `length` is from 0 to 1.
  void bar(std::string_view label, double length, std::string_view note) {
    y_ += kLine;
    const double width = length * kLongestBar;
    body_ += fmt::format(R"(<text x="{0}" y="{1}" text-anchor="end">{2}</text>)"
                         R"(<rect x="{3}" y="{4}" width="{5:.1f}" height="{6}" fill="#3f7fbf"/>)"
                         R"(<text x="{7:.1f}" y="{1}">{8}</text>)"
                         "\n",
                         kAxis - kGap, y_, scenario::xml_text(label), kAxis, y_ - kBar + 2, width,
                         kBar, kAxis + width + kGap, scenario::xml_text(note));
  }

  std::string svg(std::string_view title) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(font-family="sans-serif" font-size="12">)"
        "\n<title>{2}</title>\n"
        R"(<rect width="100%" height="100%" fill="#fff"/>)"
        "\n{3}</svg>\n",
        kWidth, y_ + kLine, scenario::xml_text(title), body_);
  }

 private:
  static constexpr int kWidth = 720;
  static constexpr int kMargin = 16;
  static constexpr int kAxis = 150;
  static constexpr int kLongestBar = 420;
  static constexpr int kLine = 16;
  static constexpr int kBar = 13;
  static constexpr int kGap = 6;

  std::string body_;
  int y_ = 0;
};

void draw(Chart& chart, const std::string& measure, const Distribution& values) {
  chart.caption("");
  chart.caption(fmt::format("{}: mean {}, median {}, from {} to {}", measure, rounded(values.mean),
                            rounded(values.percentile(50)), rounded(values.min),
                            rounded(values.max)));
  const auto tallest =
      static_cast<double>(std::ranges::max(values.histogram, {}, &Bin::count).count);
  for (const Bin& bin : values.histogram)
    chart.bar(label_of(bin), static_cast<double>(bin.count) / tallest, std::to_string(bin.count));
}

}  // namespace

std::string rounded(double number) {
  return std::abs(number) < 1e6 ? fmt::format("{:.6g}", number) : fmt::format("{:.0f}", number);
}

std::string label_of(const Bin& bin) {
  return bin.from == bin.to ? rounded(bin.from)
                            : fmt::format("{}–{}", rounded(bin.from), rounded(bin.to));
}

std::string label_of(const SweepCase& which) {
  CsvRow settings;
  for (const auto& [field, value] : which.set)
    settings.push_back(fmt::format("{}={}", field, brief(value)));
  return fmt::format("{}", fmt::join(settings, ", "));
}

std::string sweep_csv(const SweepResult& sweep) {
  CsvRow header;
  for (const auto& setting : sweep.cases.front().set) header.push_back(setting.first);
  header = with(header, {"runs", "passed", "pass_rate", "first_failing_seed", "value", "mean",
                         "deviation", "min"});
  for (const int percent : Distribution::kPercentiles)
    header.push_back(fmt::format("p{}", percent));
  header = with(header, {"max", "bin_from", "bin_to", "bin_count"});

  std::string csv;
  const auto write = [&](CsvRow row) {
    row.resize(header.size());
    for (const std::string& cell : row) {
      if (!cell.empty())
        formats::append_cell(formats::cell_for(printable(cell), !parse_double(cell)), csv);
      csv += &cell == &row.back() ? '\n' : ',';
    }
  };
  write(header);
  for (const SweepCase& which : sweep.cases) {
    CsvRow row;
    for (const auto& setting : which.set) {
      const Document value = parse_json(setting.second.json);
      row.emplace_back(value.root().is_text() ? value.root().text() : setting.second.json);
    }
    row = with(row, {encode(which.runs), encode(which.passed), encode(which.pass_rate),
                     which.first_failing_seed ? encode(*which.first_failing_seed) : ""});
    if (which.values.empty()) write(row);
    for (const auto& [measure, values] : which.values) {
      for (const Bin& bin : values.histogram)
        write(with(with(row, figures_of(measure, values)),
                   {encode(bin.from), encode(bin.to), encode(bin.count)}));
    }
  }
  return csv;
}

std::string sweep_svg(const SweepResult& sweep) {
  Chart chart;
  for (const SweepCase& which : sweep.cases) {
    chart.heading(which.set.empty() ? sweep.scenario
                                    : fmt::format("{}: {}", sweep.scenario, label_of(which)));
    chart.bar("passed", which.pass_rate, fmt::format("{} of {}", which.passed, which.runs));
    for (const auto& [measure, values] : which.values) draw(chart, measure, values);
  }
  return chart.svg(sweep.scenario);
}

}  // namespace satchel::experiment
