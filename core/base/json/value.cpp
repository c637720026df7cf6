#include "base/json/value.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "base/error.h"
#include "base/text/text.h"

namespace satchel {
namespace {

std::string too_deep() {
  return fmt::format("this is nested more than {} levels deep", Document::kMaxDepth);
}

Value find_repeated_key(Value map) {
  constexpr std::size_t kSmallMap = 24;
  if (map.size() > kSmallMap) {
    std::unordered_set<std::string_view> seen(map.size());
    for (const Value member : map) {
      if (!seen.insert(member.key()).second) return member;
    }
    return {};
  }
  for (auto member = map.begin(); member != map.end(); ++member) {
    for (auto earlier = map.begin(); earlier != member; ++earlier) {
      if ((*earlier).key() == (*member).key()) return *member;
    }
  }
  return {};
}

}  // namespace

Value Value::operator[](std::string_view key) const {
  if (!is_map()) return {};
  for (const Value member : *this) {
    if (member.key() == key) return member;
  }
  return {};
}

std::size_t Value::depth() const {
  std::size_t deepest = 0;
  for (const Value member : *this) deepest = std::max(deepest, member.depth() + 1);
  return deepest;
}

std::string Value::brief() const {
  constexpr std::size_t kLongestNumber = 48;
  if (is_null()) return "null";
  if (is_list()) return "a list";
  if (is_map()) return "an object";
  return is_text() || text().size() > kLongestNumber ? quote(text()) : std::string(text());
}

Document::Document(std::string source) : source_(keep(std::move(source))) {}

std::int64_t Document::line_at(std::size_t offset) const {
  return source_.empty() ? 0 : 1 + std::ranges::count(source_.substr(0, offset), '\n');
}

void Document::add(std::string_view key, Value value) {
  add(value.kind(), key, value.text(), value.offset());
  nodes_.back().size = value.node_->size;
  nodes_.back().span = value.node_->span;
  nodes_.insert(nodes_.end(), value.node_ + 1, value.node_ + value.node_->span);
}

void Document::repeat(std::string_view key, std::size_t first_node, std::size_t offset) {
  const auto first = nodes_.begin() + static_cast<std::ptrdiff_t>(first_node);
  std::vector<Value::Node> copy(first, first + first->span);
  if (open_.size() + Value(copy.data()).depth() > kMaxDepth) fail(offset, too_deep());
  copy.front().offset = static_cast<std::uint32_t>(offset);
  add(key, Value(copy.data()));
}

void Document::open(Value::Kind kind, std::string_view key, std::size_t offset) {
  if (open_.size() == kMaxDepth) fail(offset, too_deep());
  add(kind, key, {}, offset);
  open_.push_back(nodes_.size() - 1);
}

void Document::close() {
  nodes_[open_.back()].span = static_cast<std::uint32_t>(nodes_.size() - open_.back());
  open_.pop_back();
}

void Document::close_checked() {
  const Value closing(&nodes_[open_.back()]);
  close();
  if (!closing.is_map()) return;
  if (const Value repeated = find_repeated_key(closing); repeated.exists()) {
    fail(repeated.offset(),
         fmt::format("the key {} appears twice; keep one", quote(repeated.key())));
  }
}

void Document::clear() {
  nodes_.clear();
  open_.clear();
  kept_.clear();
  others_.clear();
  source_ = {};
}

void Document::fail(std::size_t offset, std::string message) const {
  throw Error(ErrorCode::invalid,
              {Problem{.message = std::move(message), .line = line_at(offset)}});
}

}  // namespace satchel
