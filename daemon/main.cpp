#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdlib>

#include "base/error.h"
#include "base/text/number.h"
#include "base/version.h"
#include "daemon/daemon.h"

#ifdef SATCHEL_COVERAGE
extern "C" void __gcov_dump();  // The counts are otherwise written by exit, which this skips.
#endif

namespace {

int run(int argc, char** argv) {
  using namespace satchel;
  CLI::App app("Serves a Satchel project over HTTP on 127.0.0.1, until SIGTERM or Ctrl-C.",
               "satcheld");
  app.footer("`satchel daemon start` runs this in the background.");
  app.set_version_flag("--version", fmt::format("satcheld {}", version()));
  std::string project = "satchel.db";
  std::string session;
  std::string port = "0";
  app.add_option("--project", project, "The project (default satchel.db)")->type_name("FILE");
  app.add_option("--session", session,
                 "Where to write the address and token (default .satchel-session.json)")
      ->type_name("FILE");
  app.add_option("--port", port, "The port (default: any free one)")->type_name("N");
  const CLI::Option* detach = app.add_flag("--detach")->group("");
  try {
    app.parse(argc, argv);
    const std::int64_t number = parse_integer(port).value_or(-1);
    if (number < 0 || number > UINT16_MAX)
      throw Error(ErrorCode::usage, "--port takes a number from 0 to 65535");
    run_daemon({project, session, static_cast<int>(number), detach->count() > 0});
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : exit_status(ErrorCode::usage);
  } catch (const Error& error) {
    fmt::print(stderr, "satcheld: {}\n", error.message);
    return exit_status(error.code);
  }
}

}  // namespace

int main(int argc, char** argv) {
  int status = satchel::exit_status(satchel::ErrorCode::internal);
  try {
    status = run(argc, argv);
  } catch (const std::exception& failure) {
    static_cast<void>(
        std::fprintf(stderr, "satcheld failed (%s); please report it\n", failure.what()));
  }
  static_cast<void>(std::fflush(nullptr));
#ifdef SATCHEL_COVERAGE
  __gcov_dump();
#endif
  std::_Exit(status);  // Threads of idle connections are still running, and must not see statics
                       // destroyed.
}
