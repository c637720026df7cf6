#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace satchel {

// A key and a packed body: immutable, and shared by every snapshot that holds it. Records stay in
// this form at rest, so opening a project decodes nothing and an item costs its own bytes.
class Record {
 public:
  Record() = default;
  Record(std::string_view key, std::string_view body);
  // Points into memory that `owner` keeps alive. The first `key_size` bytes are the key.
  Record(const std::shared_ptr<const void>& owner, std::string_view bytes, std::size_t key_size);

  explicit operator bool() const { return data_ != nullptr; }
  std::string_view bytes() const { return {data_.get(), size_}; }
  std::string_view key() const { return {data_.get(), key_size_}; }
  std::string_view body() const { return bytes().substr(key_size_); }

  // Orders by key.
  bool operator<(const Record& other) const {
    return prefix_ != other.prefix_ ? prefix_ < other.prefix_ : key() < other.key();
  }

 private:
  std::shared_ptr<const char> data_;
  std::pair<std::uint64_t, std::uint64_t>
      prefix_;  // The start of the key, so that most comparisons touch nothing else.
  std::uint32_t key_size_ = 0;
  std::uint32_t size_ = 0;
};

// One record before and after an edit. Either side may be empty.
struct Change {
  Record before;
  Record after;

  std::string_view key() const { return after ? after.key() : before.key(); }
};

// In key order. Edits, undo, redo, dry runs and diffs are all this one value.
using ChangeSet = std::vector<Change>;

// A sorted set of records whose copies share structure: a B+ tree that copies a node when it is
// written while shared. Copying a tree is O(1), and one copy may be read while another is edited.
class RecordTree {
 public:
  // Returns false to stop.
  using Visitor = std::function<bool(const Record&)>;

  const Record* find(std::string_view key) const;
  const Record* find(const Record& probe) const;  // The one with the same key.
  const Record* last_before(std::string_view key) const;
  // Visits the records from `first` on, in key order.
  void scan(std::string_view first, const Visitor& visit) const;

  // These return the record that was there before.
  Record put(Record record);
  Record erase(std::string_view key);

  // The changes from one tree to the other. It skips the nodes that they share, so its cost follows
  // the size of the difference.
  static ChangeSet diff(const RecordTree& before, const RecordTree& after);

  struct Node;

 private:
  std::shared_ptr<Node> root_;
  std::size_t size_ = 0;
};

}  // namespace satchel
