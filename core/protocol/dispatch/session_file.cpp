#include "protocol/dispatch/session_file.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "base/text/number.h"

namespace satchel::protocol {

fs::path SessionFile::default_for(const fs::path& project) {
  return project.parent_path() / ".satchel-session.json";
}

SessionFile SessionFile::read(const fs::path& path) {
  std::string text = read_file(path);
  SessionFile session;
  try {
    // Keys that a later version adds are passed over, so that its `protocol` can be reported.
    const Document document = parse_json(std::move(text));
    Problems ignored;
    Codec<SessionFile>::read(document.root(), session, {ignored, Path()});
  } catch (const Error&) {
    session = {};
  }
  if (session.token.empty() || session.protocol == 0) {
    throw Error(ErrorCode::unavailable,
                fmt::format("{} is not a Satchel session file", path.string()));
  }
  if (session.port() == 0) {
    throw Error(ErrorCode::unavailable,
                fmt::format("the url in {} must be {}PORT: a daemon listens only there",
                            path.string(), kUrlPrefix));
  }
  return session;
}

void SessionFile::write(const fs::path& path) const {
  replace_file(path, encode(*this) + '\n', Access::owner_only);
}

int SessionFile::port() const {
  if (!url.starts_with(kUrlPrefix)) return 0;
  const std::int64_t number =
      parse_integer(std::string_view(url).substr(kUrlPrefix.size())).value_or(0);
  return number > 0 && number <= UINT16_MAX ? static_cast<int>(number) : 0;
}

void SessionFile::describe(Fields<SessionFile>& fields) {
  fields.add("url", &SessionFile::url, "Where the daemon listens");
  fields.add("token", &SessionFile::token, "For the Authorization header").name(1024);
  fields.add("pid", &SessionFile::pid, "The daemon's process");
  fields.add("project", &SessionFile::project, "The project's absolute path");
  fields.add("protocol", &SessionFile::protocol, "The protocol version");
  fields.add("version", &SessionFile::version, "Of the Satchel that the daemon belongs to");
}

}  // namespace satchel::protocol
