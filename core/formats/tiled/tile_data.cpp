#include "formats/tiled/tile_data.h"

#include <fmt/format.h>
#include <openssl/evp.h>
#include <zstd.h>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <cstring>

#include "base/error.h"
#include "base/text/number.h"
#include "base/text/text.h"

namespace satchel::formats {
namespace {

using Bytes = std::vector<unsigned char>;
using Tiles = std::vector<std::uint32_t>;

Bytes from_base64(std::string_view text) {
  Bytes letters(text.begin(), text.end());
  std::erase_if(letters, [](unsigned char c) { return c <= ' '; });
  Bytes bytes(letters.size() + 1);
  const int size = EVP_DecodeBlock(bytes.data(), letters.data(), static_cast<int>(letters.size()));
  bytes.resize(std::max<std::ptrdiff_t>(0, size - std::ranges::count(letters, '=')));
  return bytes;
}

// Unpacks into a buffer of the expected size, so that a small file cannot demand much memory.
// Returns false unless the data fills it exactly.
bool decompress(const Bytes& bytes, std::string_view method, Tiles& tiles) {
  const std::size_t size = tiles.size() * sizeof(std::uint32_t);
  if (method.empty()) {
    if (bytes.size() == size && size != 0) std::memcpy(tiles.data(), bytes.data(), size);
    return bytes.size() == size;
  }
  if (method == "zstd")
    return ZSTD_decompress(tiles.data(), size, bytes.data(), bytes.size()) == size;
  if (method != "zlib" && method != "gzip")
    throw Error(ErrorCode::invalid, "its tiles have an unknown compression, " + quote(method));

  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  z_stream stream{.next_in = bytes.data(),
                  .avail_in = static_cast<uInt>(bytes.size()),
                  .next_out = static_cast<Bytef*>(static_cast<void*>(tiles.data())),
                  .avail_out = static_cast<uInt>(size)};
  const bool ended =
      inflateInit2(&stream, kZlibOrGzip) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  return ended && stream.avail_out == 0;
}

}  // namespace

Tiles decode_tiles(Value data, Value layer, std::size_t count) {
  Tiles tiles;
  bool is_whole = true;
  const auto add = [&](std::string_view text) {
    const std::int64_t tile = parse_integer(trim(text)).value_or(-1);
    is_whole = is_whole && tile >= 0 && tile <= UINT32_MAX;
    tiles.push_back(static_cast<std::uint32_t>(tile));
  };
  if (data.is_list()) {
    for (const Value tile : data) add(tile.text());
  } else if (layer["encoding"].text() == "base64") {
    tiles.resize(count);
    is_whole = decompress(from_base64(data.text()), layer["compression"].text(), tiles);
  } else if (count > 0) {
    std::ranges::for_each(split(data.text(), ","), add);
  }
  if (is_whole && tiles.size() == count) return tiles;
  throw Error(ErrorCode::invalid,
              fmt::format("its data is damaged, or is not the {} that its size needs",
                          counted(count, "tile")));
}

}  // namespace satchel::formats
