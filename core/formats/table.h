#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/value.h"

namespace satchel {

// How to read a table, where it cannot be worked out or the guess is wrong.
struct TableOptions {
  std::vector<std::pair<std::string, std::string>> columns;  // Field, then header.
  std::optional<std::int64_t> header_row;
  std::optional<std::int64_t> first_row;
  std::string encoding = "UTF-8";
  std::optional<char> delimiter;
  std::optional<char> decimal;
};

struct Cell {
  enum class Kind : std::uint8_t {
    absent,  // This row of a JSON table does not have the key.
    blank,
    text,   // As typed into a sheet; the column decides what it means.
    typed,  // From JSON.
  };

  Kind kind = Kind::absent;
  std::string_view text;
  Value value;

  bool is_filled() const { return kind > Kind::blank; }
};

// Headers and rows, from any kind of file, that know where they came from.
class Table {
 public:
  static constexpr std::size_t kMaxColumns = 4096;

  Table() = default;
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  virtual ~Table() = default;

  virtual std::size_t rows() const = 0;
  // Fills in one cell for each header.
  virtual void read(std::size_t row, std::span<Cell> cells) const = 0;
  // A problem with only its row, or line, set. Without a row it is the header's.
  virtual Problem place(std::optional<std::size_t> row) const = 0;

  std::vector<std::string> headers;
  bool may_use_decimal_comma = false;  // Its separator leaves the comma free.
  std::vector<std::string> notes;      // What was passed over.
  Problems problems;
};

std::unique_ptr<Table> read_csv_table(std::string text, const TableOptions& options);

// A list of objects, an object of objects keyed by id, or an object that holds one such list.
std::unique_ptr<Table> read_json_table(Document document);

}  // namespace satchel
