#include "formats/sqlite/sqlite_format.h"

#include <fmt/format.h>

#include "formats/export/item_rows.h"
#include "formats/export/temporary_file.h"
#include "sqlite/logs.h"
#include "sqlite/sqlite.h"

namespace satchel::formats {
namespace {

// Lists and objects are stored as JSON text.
std::string_view column_type(const Field& field) {
  const Shape shape = field.type->outline.unwrapped().shape;
  if (shape == Shape::number) return "REAL";
  if (shape == Shape::integer || shape == Shape::boolean) return "INTEGER";
  return "TEXT";
}

void fill(sqlite::Database& database, const ItemRows& items) {
  const std::vector<const Field*> fields = items.fields();
  std::string columns;
  for (const Field* field : fields)
    columns += fmt::format("\"{}\" {}, ", field->name, column_type(*field));
  database.run_script(
      fmt::format("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;"
                  "CREATE TABLE items (/* {} */ {}PRIMARY KEY (id)) WITHOUT ROWID;"
                  "CREATE TABLE properties (item TEXT REFERENCES items, name TEXT, value, PRIMARY "
                  "KEY (item, name)) WITHOUT ROWID;"
                  "CREATE TABLE categories (position INTEGER PRIMARY KEY, name TEXT NOT NULL)",
                  kGeneratedNotice, columns));

  const std::string insert = fmt::format("INSERT INTO items VALUES ({})",
                                         fmt::join(std::vector(fields.size(), '?'), ", "));
  items.for_each([&](Value item) {
    sqlite::Query row = database.query(insert.c_str());
    for (const Field* field : fields) row.bind(item[field->name]);
    row.next();
    for (const Value property : item["properties"])
      database.run("INSERT INTO properties VALUES (?, ?, ?)", item["id"], property.key(), property);
  });
  if (items.wants("category")) {
    for (const std::string& name : items.project().inventory().categories)
      database.run("INSERT INTO categories (name) VALUES (?)", name);
  }
  database.run("COMMIT");
}

std::string write_database(const ItemRows& items) {
  return through_a_file([&](const fs::path& file) {
    sqlite::Database database(file, true);
    fill(database, items);
  });
}

// SQLite would apply a journal or a log that the old database left behind to the new one.
void set_old_logs_aside(const fs::path& file) { sqlite::set_logs_aside(resolve(file)); }

}  // namespace

constinit const FileFormat kSqliteFormat{
    .name = "sqlite",
    .write = {.extensions = ".sqlite .sqlite3 .db",
              .items = write_database,
              .before_replacing = set_old_logs_aside},
};

}  // namespace satchel::formats
