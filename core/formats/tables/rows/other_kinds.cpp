#include "formats/tables/rows/other_kinds.h"

#include <algorithm>
#include <array>

#include "formats/names.h"

namespace satchel::formats {
namespace {

struct OtherKind {
  std::string_view noun;
  std::string_view names;    // What such a table is called.
  std::string_view headers;  // What it has, and a table of items seldom does.
};

constexpr auto kOtherKinds = std::to_array<OtherKind>({
    {"quests", "quest quests mission missions",
     "giver questgiver objective objectives reward rewards turnin"},
    {"enemies", "enemy enemies monster monsters mob mobs boss bosses bestiary troops",
     "ai aggro aggrorange drops loot loottable xpreward expreward hitpoints maxhp"},
    {"characters", "npc npcs characters actors", ""},
    {"dialogue", "dialog dialogs dialogue dialogues", "speaker line choices next"},
    {"achievements", "achievement achievements", ""},
    {"strings", "strings texts translation translations localization localisation locale i18n l10n",
     "en de fr es ja ko zh ru pt english german french spanish japanese chinese"},
});

constexpr std::string_view kItemNames =
    "item items weapon weapons armor armors armour equipment gear food foods consumables materials";
constexpr std::string_view kItemHeaders =
    "stack maxstack stacksize maxstacksize stackable slot equipslot heal consumed consumable value "
    "price cost sellprice buyprice weight mass rarity durability itemid itemtype";

bool is_small(char c) { return c >= 'a' && c <= 'z'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

// Returns the last meaningful word of a name: `quest_items` holds items, and `DT_QuestData_v2`
// holds quests.
std::string subject_of(std::string_view name) {
  std::string subject;
  std::string word;
  const auto end_word = [&] {
    if (word.size() > 2 && !is_among(word, "data table list sheet info config defs rows lines"))
      subject = word;
    word.clear();
  };
  for (const char c : name) {
    const bool is_in_word =
        is_small(c) || is_capital(c) || (c >= '0' && c <= '9' && word.size() < 3);
    if (!is_in_word || (is_capital(c) && !word.empty() && is_small(word.back()))) end_word();
    if (is_in_word) word += c;
  }
  end_word();
  return subject;
}

}  // namespace

std::optional<std::string_view> other_kind_of(std::string_view file_stem, std::string_view title,
                                              const std::vector<std::string>& headers) {
  const auto count_headers = [&](std::string_view words) {
    return std::ranges::count_if(
        headers, [&](const std::string& header) { return is_among(header, words); });
  };
  const auto item_headers = count_headers(kItemHeaders);
  for (const std::string& subject : {subject_of(title), subject_of(file_stem)}) {
    if (is_among(subject, kItemNames)) return std::nullopt;
    for (const OtherKind& kind : kOtherKinds) {
      // A monster may have a weight, but with a price as well it may be a pet for sale.
      if (is_among(subject, kind.names) && item_headers < 2) return kind.noun;
    }
  }
  for (const OtherKind& kind : kOtherKinds) {
    if (count_headers(kind.headers) >= 2 && item_headers == 0) return kind.noun;
  }
  return std::nullopt;
}

}  // namespace satchel::formats
