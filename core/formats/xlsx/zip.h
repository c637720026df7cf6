#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct zip;

namespace satchel::formats {

// A zip archive in memory, which must outlive it.
class Zip {
 public:
  // The most that may be unpacked from one archive. It is about three times the size of a sheet of
  // a million rows.
  static constexpr std::size_t kMaxInflatedBytes = std::size_t{1536} << 20U;

  // Throws `invalid` if the bytes are not an archive.
  explicit Zip(std::string_view bytes);

  // Nothing if there is no such member. Names match in any letter case.
  std::optional<std::string> read(const std::string& name);

 private:
  struct Close {
    void operator()(zip* archive) const;
  };

  std::unique_ptr<zip, Close> archive_;
  std::size_t allowance_;
};

}  // namespace satchel::formats
