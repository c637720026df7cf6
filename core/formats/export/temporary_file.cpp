#include "formats/export/temporary_file.h"

#include "base/error.h"
#include "base/os/system.h"

namespace satchel::formats {

std::string through_a_file(const std::function<void(const fs::path&)>& write) {
  std::error_code failure;
  const fs::path temporary = fs::temp_directory_path(failure);
  if (failure)
    throw Error(ErrorCode::unavailable, "cannot use the folder in TMPDIR: " + failure.message());
  struct Folder {
    fs::path path;
    ~Folder() {
      std::error_code ignored;
      fs::remove_all(path, ignored);
    }
  } folder{temporary / ("satchel-" + random_hex(8))};
  if (!fs::create_directory(folder.path, failure)) throw_system_error("create", folder.path);
  fs::permissions(folder.path, fs::perms::owner_all);
  write(folder.path / "export");
  return read_file(folder.path / "export");
}

}  // namespace satchel::formats
