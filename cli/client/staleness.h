#pragma once

#include "cli/arguments/invocation.h"
#include "importer/checkout/standing.h"

namespace satchel::cli {

// What a file's standing means, and what to do about it.
std::string advice_on(const importer::FileStatus& status, const importer::Checkout& checkout);

// For a verb that judges, ships or lists the content. Throws `conflict` if a file has changes that
// the database has not taken, unless --allow-stale is given.
void require_current(const Invocation& invocation, const Connection& connection);

// For a verb that works on the database as it is. To be quick, it looks only at the manifest or the
// project file.
void warn_if_behind(const Invocation& invocation, const Connection& connection);

}  // namespace satchel::cli
