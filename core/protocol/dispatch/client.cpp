#include "protocol/dispatch/client.h"

#include "base/json/locator.h"
#include "model/project/project_file.h"

namespace satchel::protocol {

Document Client::ask(const Request& request) {
  Reply reply = send(request);
  if (reply.error) throw Error(*reply.error);
  return parse_json(std::move(reply.json));
}

Project read_project_text(std::string text, const std::string& name) {
  const Document document = naming_file(name, [&] { return parse_json(std::move(text)); });
  try {
    return read_project(document.root());
  } catch (const Error& error) {
    throw Locator(document, name).place(error, document.root());
  }
}

Project read_project_file(const fs::path& path) {
  return read_project_text(read_file(path), path.string());
}

}  // namespace satchel::protocol
