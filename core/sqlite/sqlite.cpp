#include "sqlite/sqlite.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include "base/error.h"
#include "base/json/json_writer.h"
#include "base/text/number.h"

namespace satchel::sqlite {
namespace {

constexpr int kBusyTimeoutMs = 5000;

// SQLite reads a null pointer as SQL NULL, even with a length of 0.
const char* never_null(std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); }

// Reads through SQLite's own descriptor, because closing a second one would drop its locks.
ByteSource open_file(sqlite3* connection, int which) {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(connection, "main", which, &file);
  return [file](std::int64_t offset, std::int64_t size) {
    if (file == nullptr || file->pMethods == nullptr) return std::string();
    std::string bytes(size, '\0');
    const int status = file->pMethods->xRead(file, bytes.data(), static_cast<int>(size), offset);
    return status == SQLITE_OK ? bytes : std::string();
  };
}

}  // namespace

void Query::Reset::operator()(sqlite3_stmt* statement) const { sqlite3_reset(statement); }

bool Query::next() {
  const int status = sqlite3_step(statement_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) database_.check(status);
  return status == SQLITE_ROW;
}

std::int64_t Query::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::string_view Query::bytes(int column) const {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

void Query::bind(std::int64_t value) {
  database_.check(sqlite3_bind_int64(statement_.get(), ++bound_, value));
}

void Query::bind(std::string_view text) {
  database_.check(sqlite3_bind_text64(statement_.get(), ++bound_, never_null(text), text.size(),
                                      SQLITE_STATIC, SQLITE_UTF8));
}

void Query::bind(Blob blob) {
  database_.check(sqlite3_bind_blob64(statement_.get(), ++bound_, never_null(blob.bytes),
                                      blob.bytes.size(), SQLITE_STATIC));
}

void Query::bind(Value value) {
  if (value.is_text()) return bind(value.text());
  if (value.kind() == Value::Kind::boolean) return bind(std::int64_t{value.is_true()});
  if (const auto whole = parse_integer(value.text())) return bind(*whole);
  sqlite3_stmt* statement = statement_.get();
  if (value.is_null()) return database_.check(sqlite3_bind_null(statement, ++bound_));
  if (value.is_number())
    return database_.check(
        sqlite3_bind_double(statement, ++bound_, parse_double(value.text()).value()));
  const std::string json = to_json(value);
  database_.check(sqlite3_bind_text64(statement, ++bound_, json.data(), json.size(),
                                      SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }
void Database::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Database::Database(fs::path path, bool create) : path_(std::move(path)) {
  sqlite3* connection = nullptr;
  const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0);
  const int status = sqlite3_open_v2(path_.c_str(), &connection, flags, nullptr);
  connection_.reset(connection);
  check(status);
  sqlite3_busy_timeout(connection, kBusyTimeoutMs);
}

std::int64_t Database::integer(const char* sql) {
  Query result = query(sql);
  return result.next() ? result.integer(0) : 0;
}

void Database::run_script(const std::string& sql) {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

bool Database::try_script(const char* sql) {
  sqlite3_busy_timeout(connection_.get(), 0);
  const int status = sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr);
  sqlite3_busy_timeout(connection_.get(), kBusyTimeoutMs);
  return status == SQLITE_OK;
}

bool Database::is_read_only() const { return sqlite3_db_readonly(connection_.get(), "main") == 1; }

bool Database::in_transaction() const { return sqlite3_get_autocommit(connection_.get()) == 0; }

std::int64_t Database::last_row_id() const { return sqlite3_last_insert_rowid(connection_.get()); }

ByteSource Database::file() const {
  return open_file(connection_.get(), SQLITE_FCNTL_FILE_POINTER);
}

ByteSource Database::log() const {
  return open_file(connection_.get(), SQLITE_FCNTL_JOURNAL_POINTER);
}

void Database::close_without_checkpoint() {
  sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
}

void Database::check(int status) const {
  if (status == SQLITE_OK) return;
  const std::string file = path_.string();
  const auto fail = [&](std::string message) {
    throw Error(ErrorCode::unavailable, std::move(message));
  };
  const char* cause = sqlite3_errmsg(connection_.get());
  if (status == SQLITE_NOTADB) fail(fmt::format("{} is not a Satchel project", file));
  if (status == SQLITE_CORRUPT)
    fail(fmt::format("{} is damaged ({}); restore it from a copy or an export", file, cause));
  if (status == SQLITE_READONLY)
    fail(fmt::format("cannot change {}: it or its folder is read-only", file));
  const bool is_from_system = status == SQLITE_CANTOPEN || status == SQLITE_IOERR;
  const int number = is_from_system ? sqlite3_system_errno(connection_.get()) : 0;
  fail(fmt::format("cannot use {}: {}", file,
                   number != 0 ? std::generic_category().message(number) : cause));
}

sqlite3_stmt* Database::prepared(const char* sql) {
  auto& statement = statements_[sql];
  if (!statement) {
    sqlite3_stmt* fresh = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql, -1, &fresh, nullptr));
    statement.reset(fresh);
  }
  return statement.get();
}

}  // namespace satchel::sqlite
