#include "base/os/plain_locale.h"

namespace satchel {
namespace {

locale_t c_locale() {
  static locale_t locale = ::newlocale(LC_ALL_MASK, "C", nullptr);
  return locale;
}

}  // namespace

PlainLocale::PlainLocale() : previous_(::uselocale(c_locale())) {}

PlainLocale::~PlainLocale() { ::uselocale(previous_); }

}  // namespace satchel
