#include "base/error.h"

#include <fmt/format.h>

#include <utility>

#include "base/reflect/fields.h"
#include "base/text/text.h"

namespace satchel {
namespace {

std::string summarise(const Problems& problems) {
  const Problem& first = problems.front();
  const std::string place = first.place();
  std::string text = place.empty() ? first.message : fmt::format("{}: {}", place, first.message);
  if (problems.size() > 1) {
    text += fmt::format(" (and {})", counted(problems.size() - 1, "more problem"));
  }
  return text;
}

}  // namespace

std::string Problem::place() const {
  if (file.empty()) return path;
  std::string text = file;
  if (line != 0 || row != 0) text += fmt::format(":{}", line != 0 ? line : row);
  if (!column.empty()) text += ":" + column;
  return text;
}

void Problem::describe(Fields<Problem>& fields) {
  fields.add("path", &Problem::path, "JSON pointer into the params");
  fields.add("message", &Problem::message, "What is wrong, and what to do").any_length();
  fields.add("file", &Problem::file, "The file it came from").omit_default();
  fields.add("line", &Problem::line, "Line in a JSON or YAML file, from 1").omit_default();
  fields.add("row", &Problem::row, "Row in a table, from 1").omit_default();
  fields.add("cell", &Problem::cell, "Address in a workbook").omit_default();
  fields.add("column", &Problem::column, "Header of the table column").omit_default();
  fields.add("missing", &Problem::missing, "What kind of thing it names that does not exist")
      .omit_default();
  fields.add("clashes_with", &Problem::clashes_with, "Pointer to the other of two that clash")
      .omit_default();
}

// Messages quote file names and arguments, which need not be UTF-8; replies must be.
Error::Error(ErrorCode why, std::string summary, Problems details)
    : code(why), message(repair_utf8(std::move(summary))), problems(std::move(details)) {}

Error::Error(ErrorCode why, Problems details)
    : code(why), message(repair_utf8(summarise(details))), problems(std::move(details)) {}

void Error::describe(Fields<Error>& fields) {
  fields.add("code", &Error::code, "Stable name of the cause").required();
  fields.add("message", &Error::message, "For people").any_length();
  fields.add("problems", &Error::problems, "Each fault and its place").any_count();
}

int exit_status(ErrorCode code) {
  if (code == ErrorCode::usage) return 2;
  return code == ErrorCode::unavailable || code == ErrorCode::unauthorized ||
                 code == ErrorCode::internal
             ? 3
             : 1;
}

Error error_at(ErrorCode code, std::string path, std::string message) {
  Problems problems{{std::move(path), message}};
  return {code, std::move(message), std::move(problems)};
}

void throw_if_any(Problems& problems) {
  if (!problems.empty()) throw Error(ErrorCode::invalid, std::exchange(problems, {}));
}

std::string Path::pointer() const {
  std::string text = parent_ != nullptr ? parent_->pointer() : "";
  if (step_ == Step::root) return text;
  text += '/';
  if (step_ == Step::index) return text + std::to_string(index_);
  return text + replace_all(replace_all(key_, "~", "~0"), "/", "~1");
}

std::vector<std::string> split_pointer(std::string_view pointer) {
  std::vector<std::string> keys;
  if (pointer.empty()) return keys;
  for (const std::string_view key : split(pointer.substr(1), "/")) {
    keys.push_back(replace_all(replace_all(key, "~1", "/"), "~0", "~"));
  }
  return keys;
}

}  // namespace satchel
