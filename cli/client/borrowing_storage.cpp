#include "cli/client/borrowing_storage.h"

#include "store/project_lock.h"

namespace satchel::cli {
namespace {

// The file, open and locked.
struct LockedFile {
  explicit LockedFile(const fs::path& project) : lock(store::ProjectLock::acquire(project)) {
    if (!lock) {
      throw Error(ErrorCode::unavailable,
                  "a daemon has taken the project since this game began; restart to play in it");
    }
    storage = store::file_storage(project);
    head = storage->load();
    if (!storage->exists()) throw Error(ErrorCode::unavailable, "the project's file has gone");
  }

  std::optional<store::ProjectLock> lock;
  std::unique_ptr<store::Storage> storage;
  store::Head head;
};

class BorrowingStorage final : public store::Storage {
 public:
  explicit BorrowingStorage(fs::path project)
      : project_(std::move(project)), head_(LockedFile(project_).head) {}

  store::Head load() override { return head_; }
  bool exists() const override { return true; }

  std::vector<Rename> renames_after(std::int64_t revision) override {
    return LockedFile(project_).storage->renames_after(revision);
  }
  std::optional<std::string> find(store::SideTable shelf, const std::string& name) override {
    return LockedFile(project_).storage->find(shelf, name);
  }
  std::vector<std::string> names(store::SideTable shelf) override {
    return LockedFile(project_).storage->names(shelf);
  }
  void put(store::SideTable shelf, const std::string& name,
           const std::optional<std::string>& data) override {
    const LockedFile loan(project_);
    loan.storage->put(shelf, name, data);
    loan.storage->commit(loan.head);
  }
  void commit(const store::Head& /*head*/) override {}
  void rollback() override {}

  store::LogEntry entry(std::int64_t /*revision*/) override { refuse(); }
  ChangeSet changes(std::int64_t /*edit*/) override { refuse(); }
  void write_whole(const store::Head& /*head*/) override { refuse(); }
  void append(const store::LogEntry& /*entry*/, const ChangeSet& /*changes*/) override { refuse(); }

 private:
  [[noreturn]] static void refuse() {
    throw Error(ErrorCode::conflict, "the project is open only for play");
  }

  fs::path project_;
  store::Head head_;
};

}  // namespace

std::unique_ptr<store::Storage> borrowing_storage(fs::path project) {
  return std::make_unique<BorrowingStorage>(std::move(project));
}

}  // namespace satchel::cli
