#include "base/os/environment.h"

#include <cstdlib>

#include "base/os/system.h"

namespace satchel {

std::optional<std::string> environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  if (value == nullptr) return std::nullopt;
  return value;
}

void open_in_browser(const std::string& url) {
  start_detached("/bin/sh", {"-c", R"(exec ${BROWSER:-xdg-open} "$0" >/dev/null 2>&1)", url});
}

}  // namespace satchel
