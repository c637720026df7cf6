#include <fmt/format.h>

#include "base/os/system.h"
#include "cli/arguments/arguments.h"
#include "cli/client/staleness.h"
#include "cli/output/problems.h"

namespace satchel::cli {
namespace {

int run(std::span<char*> words) {
  Invocation invocation;
  try {
    const Verb* verb = parse_arguments(words, all_verbs(), invocation);
    const int status = verb != nullptr ? verb->run(invocation) : 0;
    invocation.out.flush();
    if (invocation.is_editing()) warn_if_behind(invocation, invocation.connection());
    return status;
  } catch (const Error& error) {
    print_error(invocation, error);
    return exit_status(error.code);
  } catch (const std::exception& failure) {
    print_error(invocation, {ErrorCode::internal,
                             fmt::format("Satchel failed ({}); please report it", failure.what())});
    return exit_status(ErrorCode::internal);
  }
}

}  // namespace
}  // namespace satchel::cli

int main(int argc, char** argv) {
  satchel::keep_freed_memory();
  return satchel::cli::run({argv, static_cast<std::size_t>(argc)});
}
