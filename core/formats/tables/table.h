#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/json/value.h"

namespace satchel::formats {

struct Cell {
  enum class Kind : std::uint8_t {
    absent,  // This row of a JSON table does not have the key.
    blank,
    fault,   // A formula that gave no value. The text is what the sheet shows.
    text,    // As typed into a sheet; the column decides what it means.
    number,  // Stored as one, so its text is canonical whatever the locale.
    typed,   // From JSON.
  };

  Kind kind = Kind::absent;
  std::string_view text;
  Value value;

  static Cell of(Value json) {
    if (!json.exists()) return {};
    return {json.is_null() ? Kind::blank : Kind::typed, json.text(), json};
  }

  bool is_filled() const { return kind != Kind::absent && kind != Kind::blank; }
  bool is_exact_number() const { return kind == Kind::number || value.is_number(); }
};

// The headers and rows of a table in any format. It can say where in its file each cell is.
class Table {
 public:
  static constexpr std::size_t kMaxColumns = 4096;

  Table() = default;
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  virtual ~Table() = default;

  virtual std::size_t rows() const = 0;
  // Fills in one cell for each header. Several threads may call it at once.
  virtual void read(std::size_t row, std::span<Cell> cells) const = 0;
  // The number that the user's editor shows for a row: its row in a sheet, or its line in JSON.
  virtual std::int64_t number_of(std::size_t row) const = 0;
  // Returns a problem with only its place set. If no row is given, the place is in the header.
  virtual Problem place(std::optional<std::size_t> row,
                        std::optional<std::size_t> column) const = 0;

  Problem problem(std::optional<std::size_t> row, std::optional<std::size_t> column,
                  std::string message) const {
    Problem found = place(row, column);
    found.message = std::move(message);
    return found;
  }

  std::string sheet;  // Which of the file's tables it is, if the file can have several.
  std::string title;  // What its author called it: the name of its sheet, or its key in JSON.
  // Where in the JSON text the values that hold its rows start.
  std::vector<std::size_t> json_offsets;
  std::vector<std::string> headers;
  std::vector<std::size_t> margin;     // Columns that hold markers and remarks, not data.
  bool may_use_decimal_comma = false;  // False if commas separate its cells.
  std::vector<std::string> notes;      // Notes for the report on what was skipped.
  Problems problems;
};

}  // namespace satchel::formats
