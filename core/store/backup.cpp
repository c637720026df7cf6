#include "store/backup.h"

#include <fmt/format.h>

#include <fstream>

#include "base/os/durable_rename.h"
#include "base/os/system.h"
#include "sqlite/logs.h"
#include "sqlite/sqlite.h"

namespace satchel::store {

Head back_up(const fs::path& project, const fs::path& copy) {
  const std::string partial = fmt::format("{}.{}.tmp", resolve(copy).string(), process_id());
  if (std::error_code absent; fs::exists(copy, absent) && !fs::is_regular_file(copy))
    throw Error(ErrorCode::usage, fmt::format("{} is not a file", copy.string()));
  if (!std::ofstream(partial)) throw_system_error("write", copy);
  try {
    sqlite::Database database(project, false);
    database.close_without_checkpoint();  // That is for the project's owner to do.
    database.run("VACUUM INTO ?", partial);
    Head head = file_storage(partial)->load();
    sqlite::set_logs_aside(resolve(copy));
    rename_durably(partial, resolve(copy));
    return head;
  } catch (const Error&) {
    std::error_code ignored;
    fs::remove(partial, ignored);
    throw;
  }
}

}  // namespace satchel::store
