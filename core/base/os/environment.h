#pragma once

#include <optional>
#include <string>

// What the user's session offers a program: its environment variables and its browser.
namespace satchel {

// Returns nothing if the variable is not set. One that is set may still be empty.
std::optional<std::string> environment_variable(const char* name);

// Uses $BROWSER, or else the desktop's default. It does nothing on a machine that has no browser.
void open_in_browser(const std::string& url);

}  // namespace satchel
