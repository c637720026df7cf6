#include "store/storage.h"

namespace satchel::store {
namespace {

// Its commits cannot fail, so it has nothing to roll back.
class MemoryStorage final : public Storage {
 public:
  explicit MemoryStorage(const Project& project) : head_{project, {}} {}

  Head load() override { return head_; }
  bool exists() const override { return true; }

  LogEntry entry(std::int64_t revision) override { return log_.at(revision - 1).first; }
  ChangeSet changes(std::int64_t edit) override { return log_.at(edit - 1).second; }

  std::vector<Rename> renames_after(std::int64_t revision) override {
    std::vector<Rename> renames;
    for (std::size_t index = revision; index < log_.size(); ++index) {
      std::ranges::copy(log_[index].first.renames, std::back_inserter(renames));
    }
    return renames;
  }

  std::optional<std::string> find(SideTable table, const std::string& name) override {
    const auto found = side_tables_[table].find(name);
    return found == side_tables_[table].end() ? std::nullopt : std::optional(found->second);
  }

  std::vector<std::string> names(SideTable table) override {
    std::vector<std::string> all;
    for (const auto& entry : side_tables_[table]) all.push_back(entry.first);
    return all;
  }

  void write_whole(const Head& head) override { head_ = head; }
  void append(const LogEntry& entry, const ChangeSet& changes) override {
    log_.emplace_back(entry, changes);
  }

  void put(SideTable table, const std::string& name,
           const std::optional<std::string>& data) override {
    side_tables_[table].erase(name);
    if (data) side_tables_[table].emplace(name, *data);
  }

  void commit(const Head& head) override { head_ = head; }
  void rollback() override {}

 private:
  Head head_;
  std::vector<std::pair<LogEntry, ChangeSet>> log_;
  std::map<SideTable, Map<std::string>> side_tables_;
};

}  // namespace

std::unique_ptr<Storage> memory_storage(const Project& project) {
  return std::make_unique<MemoryStorage>(project);
}

}  // namespace satchel::store
