#include "store/chunks.h"

#include "base/reflect/packing.h"

namespace satchel::store {
namespace {

constexpr std::size_t kChunkSize = 60'000;

}  // namespace

// Each change is its key's size, then the bytes before and after; an absent side is empty.
void pack_chunks(const ChangeSet& changes, const std::function<void(std::string_view)>& emit) {
  Packer chunk;
  for (const Change& change : changes) {
    chunk.count(change.key().size());
    chunk.text(change.before.bytes());
    chunk.text(change.after.bytes());
    if (chunk.bytes().size() >= kChunkSize || &change == &changes.back()) {
      emit(chunk.bytes());
      chunk.clear();
    }
  }
}

void unpack_chunk(std::string chunk, ChangeSet& changes) {
  const auto bytes = std::make_shared<const std::string>(std::move(chunk));
  const std::shared_ptr<const void> owner = bytes;
  Unpacker in(*bytes);
  while (!in.done()) {
    const std::size_t key_size = in.count();
    const auto side = [&]() -> Record {
      const std::string_view record = in.text();
      if (record.empty()) return {};
      if (key_size == 0 || key_size > record.size()) Unpacker::fail();
      return {owner, record, key_size};
    };
    changes.push_back({side(), side()});
  }
}

std::string pack_renames(const std::vector<Rename>& renames) {
  Packer out;
  for (const Rename& rename : renames) {
    out.count(rename.domain);
    out.text(rename.from);
    out.text(rename.to);
  }
  return std::string(out.bytes());
}

void unpack_renames(std::string_view bytes, std::vector<Rename>& renames) {
  for (Unpacker in(bytes); !in.done();) {
    renames.push_back(
        {static_cast<char>(in.count()), std::string(in.text()), std::string(in.text())});
  }
}

}  // namespace satchel::store
