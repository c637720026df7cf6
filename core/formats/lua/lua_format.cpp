#include "formats/lua/lua_format.h"

#include "base/text/text.h"
#include "formats/lua/lua_writer.h"

namespace satchel::formats {
namespace {

// Git may check a file out with either line ending, and the project's hash must not depend on that.
std::string read_lua_script(const SourceFile& file) {
  return replace_all(file.content, "\r\n", "\n");
}

}  // namespace

constinit const FileFormat kLuaFormat{
    .name = "lua",
    .read = {.extensions = ".lua", .script = read_lua_script},
    .write = {.extensions = ".lua", .items = write_lua},
};

}  // namespace satchel::formats
