#include "model/project/record_tree.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <utility>

namespace satchel {

// A leaf holds records. In a branch, records[i] is a lower bound for the keys of children[i],
// except that the first child also takes everything below.
struct RecordTree::Node {
  std::vector<Record> records;
  std::vector<std::shared_ptr<Node>> children;
  int height = 0;

  bool is_leaf() const { return height == 0; }
  // The usual case while a project loads or a batch goes in, because both are in key order.
  bool is_past_the_end(const Record& probe) const {
    return records.empty() || records.back() < probe;
  }
  std::ptrdiff_t position_of(const Record& probe) const {
    if (is_past_the_end(probe)) return std::ssize(records);
    return std::lower_bound(records.begin(), records.end(), probe) - records.begin();
  }
  std::ptrdiff_t child_for(const Record& probe) const {
    if (is_past_the_end(probe)) return std::ssize(records) - 1;
    return std::upper_bound(records.begin() + 1, records.end(), probe) - records.begin() - 1;
  }
  bool holds_at(std::size_t position, const Record& probe) const {
    return position < records.size() && !(probe < records[position]);
  }
};

namespace {

using Node = RecordTree::Node;
using NodePointer = std::shared_ptr<Node>;

constexpr std::size_t kFanOut = 32;

// Big-endian, so that the numbers sort as the bytes do.
std::pair<std::uint64_t, std::uint64_t> prefix_of(std::string_view key) {
  std::array<char, 2 * sizeof(std::uint64_t)> bytes{};
  key.copy(bytes.data(), bytes.size());
  const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(bytes);
  return {__builtin_bswap64(words[0]), __builtin_bswap64(words[1])};
}

Record probe_for(std::string_view key) { return {nullptr, key, key.size()}; }

Node& own(NodePointer& node) {
  if (node.use_count() > 1) node = std::make_shared<Node>(*node);
    // Pairs with the release by which another thread let go of the node.
#ifdef __SANITIZE_THREAD__
  NodePointer(node).reset();  // The sanitizer cannot see a fence, and this orders the same.
#else
  std::atomic_thread_fence(std::memory_order_acquire);
#endif
  return *node;
}

template <class T>
void move_tail(std::vector<T>& from, std::ptrdiff_t kept, std::vector<T>& to) {
  if (from.empty()) return;
  to.reserve(kFanOut);
  to.assign(std::make_move_iterator(from.begin() + kept), std::make_move_iterator(from.end()));
  from.erase(from.begin() + kept, from.end());
}

// Returns the new right-hand sibling if the node had to split.
NodePointer insert(Node& node, Record& record, Record& replaced) {
  const auto at = node.is_leaf() ? node.position_of(record) : node.child_for(record) + 1;
  if (!node.is_leaf()) {
    if (NodePointer sibling = insert(own(node.children[at - 1]), record, replaced)) {
      node.records.insert(node.records.begin() + at, sibling->records.front());
      node.children.insert(node.children.begin() + at, std::move(sibling));
    }
  } else if (node.holds_at(at, record)) {
    replaced = std::exchange(node.records[at], std::move(record));
  } else {
    node.records.insert(node.records.begin() + at, std::move(record));
  }
  if (node.records.size() < kFanOut) return nullptr;
  // Splitting where the record went leaves nearly full nodes behind records that arrive in order.
  const auto kept = std::clamp<std::ptrdiff_t>(at, kFanOut / 2, kFanOut * 7 / 8);
  auto sibling = std::make_shared<Node>(Node{.height = node.height});
  move_tail(node.records, kept, sibling->records);
  move_tail(node.children, kept, sibling->children);
  return sibling;
}

// Empty nodes go, but thin ones are not merged: the tree is never taller than it once had to be.
Record remove(Node& node, const Record& probe) {
  if (node.is_leaf()) {
    const auto position = node.records.begin() + node.position_of(probe);
    Record removed = std::move(*position);
    node.records.erase(position);
    return removed;
  }
  const auto index = node.child_for(probe);
  Record removed = remove(own(node.children[index]), probe);
  if (node.children[index]->records.empty()) {
    node.records.erase(node.records.begin() + index);
    node.children.erase(node.children.begin() + index);
  }
  return removed;
}

bool scan_from(const Node& node, const Record& probe, const RecordTree::Visitor& visit) {
  if (node.is_leaf()) {
    return std::all_of(node.records.begin() + node.position_of(probe), node.records.end(),
                       std::cref(visit));
  }
  return std::all_of(node.children.begin() + node.child_for(probe), node.children.end(),
                     [&](const NodePointer& child) { return scan_from(*child, probe, visit); });
}

const Record* last_below(const Node& node, const Record& probe) {
  if (node.is_leaf()) {
    const auto position = node.position_of(probe);
    return position == 0 ? nullptr : &node.records[position - 1];
  }
  for (auto index = node.child_for(probe); index >= 0; --index) {
    if (const Record* found = last_below(*node.children[index], probe)) return found;
  }
  return nullptr;
}

// What is left of a walk through a tree, as whole subtrees and single records, next one last.
class Frontier {
 public:
  explicit Frontier(const NodePointer& root) {
    if (root) parts_.push_back({root.get(), nullptr});
  }

  bool done() const { return parts_.empty(); }
  const Node* node() const { return done() ? nullptr : parts_.back().node; }
  int height() const { return node() != nullptr ? node()->height : -1; }
  const Record& record() const { return *parts_.back().record; }

  void skip() { parts_.pop_back(); }
  const Record& take() {
    const Record& taken = record();
    skip();
    return taken;
  }
  void descend() {
    const Node& parent = *node();
    skip();
    for (std::size_t index = parent.records.size(); index-- > 0;) {
      parts_.push_back(parent.is_leaf() ? Part{nullptr, &parent.records[index]}
                                        : Part{parent.children[index].get(), nullptr});
    }
  }

 private:
  struct Part {
    const Node* node;
    const Record* record;
  };

  std::vector<Part> parts_;
};

}  // namespace

Record::Record(std::string_view key, std::string_view body)
    : prefix_(prefix_of(key)),
      key_size_(static_cast<std::uint32_t>(key.size())),
      size_(static_cast<std::uint32_t>(key.size() + body.size())) {
  const auto buffer = std::make_shared_for_overwrite<char[]>(size_);
  std::ranges::copy(body, std::ranges::copy(key, buffer.get()).out);
  data_ = {buffer, buffer.get()};
}

Record::Record(const std::shared_ptr<const void>& owner, std::string_view bytes,
               std::size_t key_size)
    : data_(owner, bytes.data()),
      prefix_(prefix_of(bytes.substr(0, key_size))),
      key_size_(static_cast<std::uint32_t>(key_size)),
      size_(static_cast<std::uint32_t>(bytes.size())) {}

const Record* RecordTree::find(std::string_view key) const { return find(probe_for(key)); }

const Record* RecordTree::find(const Record& probe) const {
  if (!root_) return nullptr;
  const Node* node = root_.get();
  while (!node->is_leaf()) node = node->children[node->child_for(probe)].get();
  const auto position = node->position_of(probe);
  return node->holds_at(position, probe) ? &node->records[position] : nullptr;
}

const Record* RecordTree::last_before(std::string_view key) const {
  return root_ ? last_below(*root_, probe_for(key)) : nullptr;
}

void RecordTree::scan(std::string_view first, const Visitor& visit) const {
  if (root_) scan_from(*root_, probe_for(first), visit);
}

Record RecordTree::put(Record record) {
  if (!root_) root_ = std::make_shared<Node>();
  Record replaced;
  if (const NodePointer sibling = insert(own(root_), record, replaced)) {
    root_ = std::make_shared<Node>(Node{
        {root_->records.front(), sibling->records.front()}, {root_, sibling}, root_->height + 1});
  }
  size_ += replaced ? 0 : 1;
  return replaced;
}

Record RecordTree::erase(std::string_view key) {
  if (find(key) == nullptr) return {};
  Record removed = remove(own(root_), probe_for(key));
  if (--size_ == 0) root_.reset();
  return removed;
}

ChangeSet RecordTree::diff(const RecordTree& before, const RecordTree& after) {
  ChangeSet changes;
  changes.reserve(std::max(before.size_, after.size_) - std::min(before.size_, after.size_) + 2);
  Frontier left(before.root_);
  Frontier right(after.root_);
  while (!left.done() || !right.done()) {
    if (left.node() != nullptr && left.node() == right.node()) {
      left.skip();
      right.skip();
    } else if (left.node() != nullptr || right.node() != nullptr) {
      (left.height() >= right.height() ? left : right).descend();
    } else if (right.done() || (!left.done() && left.record() < right.record())) {
      changes.push_back({left.take(), {}});
    } else if (left.done() || right.record() < left.record()) {
      changes.push_back({{}, right.take()});
    } else {
      const Record& old = left.take();
      const Record& now = right.take();
      if (old.bytes() != now.bytes()) changes.push_back({old, now});
    }
  }
  return changes;
}

}  // namespace satchel
