#pragma once

#include "base/json/json.h"
#include "base/os/files.h"
#include "protocol/dispatch/project_path.h"
#include "protocol/dispatch/workspace.h"

namespace satchel::protocol {

// A way to reach a project: in this process, or through a daemon. Both give the same replies.
class Client {
 public:
  Client() = default;
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  virtual ~Client() = default;

  // A refusal is a reply. Throws `unavailable` only if there is no reply to give.
  virtual Reply send(const Request& request) = 0;
  // The project as it is now, with its sources. Of the position, only the revision is set.
  virtual store::Head head() = 0;
  Project snapshot() { return head().project; }

  // The reply to a command that must succeed, parsed.
  Document ask(const Request& request);

  template <class R>
  R result_of(const Request& request) {
    const Document reply = ask(request);
    return decode<R>(reply.root()["result"]);
  }
};

class LocalClient : public Client {
 public:
  explicit LocalClient(std::unique_ptr<store::Storage> storage, std::string read_only_reason = {})
      : workspace_(std::move(storage), std::move(read_only_reason)) {}

  Reply send(const Request& request) override { return workspace_.execute(request); }
  store::Head head() override { return *workspace_.head(); }

  Workspace& workspace() { return workspace_; }

 private:
  Workspace workspace_;
};

// These read an exported project, and give each of its problems a line.
Project read_project_text(std::string text, const std::string& name);
Project read_project_file(const fs::path& path);

}  // namespace satchel::protocol
