#pragma once

#include <clocale>

namespace satchel {

// Puts the calling thread in the "C" locale for as long as it lives. The C library's conversions,
// comparisons and messages follow the locale, and a program that embeds Satchel may have set any.
// Other threads, and the locale of the process, are not affected.
class PlainLocale {
 public:
  PlainLocale();
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;
  ~PlainLocale();

 private:
  locale_t previous_;
};

}  // namespace satchel
