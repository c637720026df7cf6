#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/handle.h"

namespace satchel::sim {

// A table whose changes can be taken back. The first edit of a row after a commit saves that row,
// so a rollback costs what was touched.
template <class Row>
class Journaled {
 public:
  std::size_t size() const { return rows_.size(); }
  auto begin() const { return rows_.begin(); }
  auto end() const { return rows_.end(); }
  const Row& operator[](Handle<Row> row) const { return rows_[row.index()]; }

  // Returns the row for changing. The reference is valid until the next add().
  Row& edit(Handle<Row> row) {
    if (row.index() < committed_size_ && !(marks_[row.index()] & kSaved)) save(row);
    return rows_[row.index()];
  }
  Handle<Row> add(Row row) {
    rows_.push_back(std::move(row));
    marks_.push_back(0);
    return Handle<Row>(rows_.size() - 1);
  }
  void reserve(std::size_t rows) { rows_.reserve(rows); }

  // Whether a committed edit has touched the row since it was added.
  bool was_edited(Handle<Row> row) const { return marks_[row.index()] != 0; }

  void commit() {
    for (const auto& [row, before] : saved()) marks_[row.index()] = kEdited;
    forget_saved();
    committed_size_ = rows_.size();
  }

  // Undoes everything since the last commit. Calls `restored` for each row that it changes or
  // removes.
  template <class Callback>
  void rollback(const Callback& restored) {
    for (auto& [row, before] : saved()) {
      rows_[row.index()] = std::move(before);
      marks_[row.index()] &= kEdited;
      restored(row);
    }
    forget_saved();
    while (rows_.size() > committed_size_) {
      rows_.pop_back();
      marks_.pop_back();
      restored(Handle<Row>(rows_.size()));
    }
  }
  void rollback() {
    rollback([](Handle<Row> /*row*/) {});
  }

 private:
  static constexpr std::uint8_t kSaved = 1;
  static constexpr std::uint8_t kEdited = 2;
  // Old copies are kept to be written over, so that a steady frame allocates nothing.
  static constexpr std::size_t kSpareCopies = 1024;

  using Copy = std::pair<Handle<Row>, Row>;

  std::span<Copy> saved() { return std::span(copies_).first(saved_count_); }

  void save(Handle<Row> row) {
    if (saved_count_ == copies_.size()) copies_.emplace_back();
    copies_[saved_count_].first = row;
    copies_[saved_count_].second = rows_[row.index()];
    ++saved_count_;
    marks_[row.index()] |= kSaved;
  }
  void forget_saved() {
    saved_count_ = 0;
    if (copies_.size() > kSpareCopies) copies_.resize(kSpareCopies);
  }

  std::vector<Row> rows_;
  std::vector<std::uint8_t> marks_;
  std::vector<Copy> copies_;
  std::size_t saved_count_ = 0;
  std::size_t committed_size_ = 0;
};

// A single value whose changes can be taken back in the same way.
template <class T>
class JournaledValue {
 public:
  const T& get() const { return value_; }
  T& edit() {
    if (!saved_) saved_ = value_;
    return value_;
  }
  void commit() { saved_.reset(); }
  void rollback() {
    if (saved_) value_ = std::move(*saved_);
    saved_.reset();
  }

 private:
  T value_;
  std::optional<T> saved_;
};

}  // namespace satchel::sim
