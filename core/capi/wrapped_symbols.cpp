// Stand-ins for symbols of the C library. CMakeLists.txt links libsatchel with `--wrap=NAME`, which
// sends each use of NAME to `__wrap_NAME` here, and `__real_NAME` to the C library's own.
#include <clocale>
#include <cstdio>

extern "C" {

// Lua's archive is compiled for programs, and refers to the standard streams in a way that a
// shared library allows only for variables of its own.
extern std::FILE* __real_stdin;
extern std::FILE* __real_stdout;
extern std::FILE* __real_stderr;
std::FILE* __wrap_stdin = __real_stdin;
std::FILE* __wrap_stdout = __real_stdout;
std::FILE* __wrap_stderr = __real_stderr;

// Lua and the JSON parser call this for the decimal point. The real one fills a buffer that all
// threads share, so a game's thread could put its comma there, or find our point.
const std::lconv* __wrap_localeconv() {
  static char point[] = ".";
  static const std::lconv conventions{.decimal_point = point};
  return &conventions;
}
}
