#include "formats/csv.h"

#include "base/text.h"

namespace satchel {

Csv::Csv(std::string text, char delimiter, std::size_t most_rows)
    : text_(std::move(text)), delimiter_(delimiter) {
  constexpr std::size_t kBytesPerCell = 8;
  if (most_rows == SIZE_MAX) cells_.reserve(text_.size() / kBytesPerCell);
  if (!text_.empty() && text_.back() != '\n') text_ += '\n';
  for (std::size_t at = 0; at < text_.size() && rows() < most_rows; ++at) {
    at = skip_spaces(at);
    at = is_quoted(at) ? read_quoted(at) : read_bare(at);
    if (fault_) return;
    if (text_[at] == delimiter_) continue;
    if (text_[at] == '\r' && text_[at + 1] == '\n') ++at;
    row_starts_.push_back(static_cast<std::uint32_t>(cells_.size()));
  }
}

bool Csv::ends_cell(std::size_t at) const {
  return text_[at] == delimiter_ || text_[at] == '\n' || text_[at] == '\r';
}

std::size_t Csv::skip_spaces(std::size_t at) const {
  while ((text_[at] == ' ' || text_[at] == '\t') && text_[at] != delimiter_) ++at;
  return at;
}

// `"Lucky" coin` starts with a quote, but is plain text.
bool Csv::is_quoted(std::size_t at) const {
  if (text_[at] != '"') return false;
  for (++at; text_[at] != '"'; ++at) {
    if (ends_cell(at)) return true;
  }
  return text_[at + 1] == '"' || ends_cell(skip_spaces(at + 1));
}

std::size_t Csv::read_bare(std::size_t at) {
  const char* end = &text_[at];
  for (const char delimiter = delimiter_; *end != delimiter && *end != '\n' && *end != '\r';) ++end;
  add_cell(at, end - text_.data());
  return end - text_.data();
}

// Doubled quotes and line breaks are made plain as the cell is copied down over itself.
std::size_t Csv::read_quoted(std::size_t at) {
  const std::size_t start = ++at;
  std::size_t end = start;
  for (; at < text_.size() && (text_[at] != '"' || text_[at + 1] == '"'); ++at) {
    if (text_[at] == '"' || (text_[at] == '\r' && text_[at + 1] == '\n')) ++at;
    text_[end++] = text_[at] == '\r' ? '\n' : text_[at];
  }
  if (at < text_.size()) at = skip_spaces(at + 1);
  if (at < text_.size() && ends_cell(at)) {
    add_cell(start, end);
  } else {
    fault_ = {.message =
                  "a cell opens with a quote that does not close it; close it, and write any quote "
                  "inside it twice",
              .row = static_cast<std::int64_t>(rows()) + 1,
              .column = std::to_string(cells_.size() - row_starts_.back() + 1)};
  }
  return at;
}

void Csv::add_cell(std::size_t start, std::size_t end) {
  const std::string_view cell = trim({&text_[start], end - start});
  cells_.push_back({static_cast<std::uint32_t>(cell.data() - text_.data()),
                    static_cast<std::uint32_t>(cell.size())});
}

}  // namespace satchel
