#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "base/json/value.h"
#include "base/os/files.h"

struct sqlite3;
struct sqlite3_stmt;

// A thin owner of SQLite's handles. Failures are `unavailable` Errors that name the file.
namespace satchel::sqlite {

struct Blob {
  std::string_view bytes;
};

// Reads a part of a file. It gives nothing unless all of that part is there.
using ByteSource = std::function<std::string(std::int64_t offset, std::int64_t size)>;

class Database;

// One run of a prepared statement. What it was given must outlive it.
class Query {
 public:
  Query(const Database& database, sqlite3_stmt* statement)
      : database_(database), statement_(statement) {}

  // Moves to the next row, if there is one.
  bool next();
  std::int64_t integer(int column) const;
  std::string_view bytes(int column) const;

  void bind(std::int64_t value);
  void bind(std::string_view text);
  void bind(Blob blob);
  // A number or text as itself, a boolean as 0 or 1, and a list or map as JSON.
  void bind(Value value);

 private:
  struct Reset {
    void operator()(sqlite3_stmt* statement) const;
  };

  const Database& database_;
  std::unique_ptr<sqlite3_stmt, Reset> statement_;
  int bound_ = 0;
};

class Database {
 public:
  Database(fs::path path, bool create);

  // `sql` is a literal; its statement is prepared once.
  template <class... Arguments>
  Query query(const char* sql, const Arguments&... arguments) {
    Query result(*this, prepared(sql));
    (result.bind(arguments), ...);
    return result;
  }
  template <class... Arguments>
  void run(const char* sql, const Arguments&... arguments) {
    query(sql, arguments...).next();
  }
  // The first column of the first row, or 0.
  std::int64_t integer(const char* sql);
  void run_script(const std::string& sql);
  bool try_script(const char* sql);

  bool is_read_only() const;
  bool in_transaction() const;
  std::int64_t last_row_id() const;
  // The open file, and its journal or write-ahead log, as they are on disk now, whatever their
  // paths now name.
  ByteSource file() const;
  ByteSource log() const;
  // Keeps closing from writing the write-ahead log into the file.
  void close_without_checkpoint();

  void check(int status) const;

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* prepared(const char* sql);

  fs::path path_;
  std::unique_ptr<sqlite3, Close> connection_;
  std::map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

}  // namespace satchel::sqlite
