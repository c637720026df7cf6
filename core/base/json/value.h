#pragma once

#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

namespace satchel {

// A read-only view of JSON-shaped data, whether it came from JSON, YAML or a table row. Numbers
// keep their digits and every value knows its place in the source, which a general JSON tree
// does not offer, and a document is one allocation. Valid while its Document lives.
class Value {
  struct Node;

 public:
  enum class Kind : std::uint8_t { null, boolean, number, text, list, map };

  class Iterator {
   public:
    explicit Iterator(const Node* node) : node_(node) {}
    Value operator*() const { return Value(node_); }
    void operator++() { node_ += node_->span; }
    bool operator==(const Iterator&) const = default;

   private:
    const Node* node_;
  };

  // An absent value, which reads as null.
  Value() = default;

  bool exists() const { return node_ != &kAbsent; }
  Kind kind() const { return node_->kind; }
  bool is_null() const { return kind() == Kind::null; }
  bool is_number() const { return kind() == Kind::number; }
  bool is_text() const { return kind() == Kind::text; }
  bool is_list() const { return kind() == Kind::list; }
  bool is_map() const { return kind() == Kind::map; }
  bool has_members() const { return is_list() || is_map(); }
  bool is_true() const { return kind() == Kind::boolean && text() == "true"; }

  // Its key in the map that holds it.
  std::string_view key() const { return {node_->key, node_->key_size}; }
  // The text itself, a canonical number, or "true" or "false". Empty for the other kinds.
  std::string_view text() const { return {node_->text, has_members() ? 0 : node_->size}; }
  // The number of members of a list or map.
  std::size_t size() const { return has_members() ? node_->size : 0; }
  // How many levels lie below it.
  std::size_t depth() const;
  // Bytes from the start of the source.
  std::size_t offset() const { return node_->offset; }

  Iterator begin() const { return Iterator(node_ + 1); }
  Iterator end() const { return Iterator(node_ + node_->span); }
  // A map's member, or an absent value.
  Value operator[](std::string_view key) const;

  // For messages: `null`, `12`, `"herb"`, `a list`.
  std::string brief() const;

 private:
  friend class Document;

  // Nodes lie in document order, so a value and all that it holds are `span` nodes in a row.
  struct Node {
    const char* key;
    const char* text;
    std::uint32_t size;
    std::uint32_t span;
    std::uint32_t offset;
    std::uint16_t key_size;
    Kind kind;
  };
  static constexpr Node kAbsent{"", "", 0, 1, 0, 0, Kind::null};

  explicit Value(const Node* node) : node_(node) {}

  const Node* node_ = &kAbsent;
};

// Owns and builds Values. Keys and text are not copied: they must outlive the document, or come
// from keep(). Breaking a limit throws an Error that has a line when there is a source.
class Document {
 public:
  static constexpr std::size_t kMaxDepth = 64;

  Document() = default;
  // The document keeps `source`, which the offsets of its values count from.
  explicit Document(std::string source);
  Document(Document&&) = default;
  Document& operator=(Document&&) = default;
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document() = default;

  Value root() const { return nodes_.empty() ? Value() : Value(nodes_.data()); }
  std::string_view source() const { return source_; }
  std::size_t node_count() const { return nodes_.size(); }
  std::int64_t line_at(std::size_t offset) const;

  void add(Value::Kind kind, std::string_view key, std::string_view text, std::size_t offset = 0) {
    if (key.size() > UINT16_MAX) fail(offset, "this key is too long");
    if (!open_.empty()) ++nodes_[open_.back()].size;
    nodes_.push_back({key.data(), text.data(), static_cast<std::uint32_t>(text.size()), 1,
                      static_cast<std::uint32_t>(offset), static_cast<std::uint16_t>(key.size()),
                      kind});
  }
  // Adds a value from another document, with all that it holds.
  void add(std::string_view key, Value value);
  // Adds a second copy of an earlier value, as for a YAML alias. `first_node` is what node_count()
  // was when that value began.
  void repeat(std::string_view key, std::size_t first_node, std::size_t offset);
  void open(Value::Kind kind, std::string_view key, std::size_t offset = 0);
  void close();
  // Closes a map or list that a user wrote, refusing a key that appears twice.
  void close_checked();

  std::string_view keep(std::string text) { return kept_.emplace_front(std::move(text)); }
  Value keep(Document other) { return others_.emplace_front(std::move(other)).root(); }
  void reserve(std::size_t nodes) { nodes_.reserve(nodes); }
  void clear();

  [[noreturn]] void fail(std::size_t offset, std::string message) const;

 private:
  std::vector<Value::Node> nodes_;
  std::vector<std::size_t> open_;
  std::forward_list<std::string> kept_;
  std::forward_list<Document> others_;
  std::string_view source_;
};

}  // namespace satchel
