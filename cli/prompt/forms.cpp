#include "cli/prompt/forms.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "base/text/number.h"
#include "base/text/text.h"
#include "model/records/geometry.h"

namespace satchel::cli {
namespace {

constexpr std::string_view kPrefix = "play.";

struct ShortForm {
  std::string_view name;
  std::string_view places;
  std::string_view command = name;
  std::string_view summary;  // If empty, the command's own summary is used.
};

// The commands that have a short form of their own. Any other takes its required params in order,
// or else an item.
constexpr auto kShortForms = std::to_array<ShortForm>({
    {"move", "to"},
    {"goto", "object"},
    {"step", "ticks"},
    {"interact", ""},
    {"e", "", "interact", "The same"},
    {"use", "item target"},
    {"equip", "item slot"},
    {"drop", "item count"},
    {"throw", "item to"},
    {"cast", "aim"},
    {"get", "item count", "transfer", "Take from the open container"},
    {"put", "item count", "transfer", "Put into the open container"},
    {"buy", "item count"},
    {"sell", "item count"},
    {"give", "item count"},
    {"take", "item count"},
    {"spawn", "item count position"},
    {"damage", "amount kind"},
    {"balance", "add currency"},
    {"join", "actor position"},
    {"split", "item count"},
    {"merge", "item with"},
    {"swap", "item with"},
    {"start", "scene"},
});

// Commands that the prompt does not offer. They are for other programs, or would replace the
// prompt's session.
constexpr auto kLeftOut = std::to_array<std::string_view>(
    {"stop", "sessions", "events", "snapshot", "audit", "recording", "replay", "view"});

std::vector<const Field*> usual_places(const Outline& params) {
  std::vector<const Field*> places;
  for (const Field& field : params.fields) {
    if (field.required) places.push_back(&field);
  }
  if (const Field* item = params.field("item"); places.empty() && item != nullptr) return {item};
  return places;
}

std::vector<Form> gather() {
  std::vector<Form> forms;
  for (const ShortForm& spelt : kShortForms) {
    const protocol::Command& command =
        protocol::find_command(fmt::format("{}{}", kPrefix, spelt.command));
    Form form{spelt.name, &command, spelt.summary.empty() ? command.summary : spelt.summary};
    for (const std::string_view place : split(spelt.places, " ")) {
      if (!place.empty()) form.places.push_back(form.command->params().outline.field(place));
    }
    forms.push_back(std::move(form));
  }
  for (const protocol::Command& command : protocol::all_commands()) {
    if (!command.name.starts_with(kPrefix)) continue;
    const std::string_view name = command.name.substr(kPrefix.size());
    if (std::ranges::count(kLeftOut, name) +
            std::ranges::count(kShortForms, name, &ShortForm::name) ==
        0)
      forms.push_back({name, &command, command.summary, usual_places(command.params().outline)});
  }
  return forms;
}

bool is_point(const Field& field) {
  return &field.type->outline.unwrapped() == &type_of<Vec3>().outline;
}

// Converts a word to its param's type. A word that does not suit is sent as text, so that the
// command gives its usual error.
FreeValue value_of(const Field& field, std::string_view word) {
  const Shape shape = field.type->outline.unwrapped().shape;
  if (shape == Shape::text || shape == Shape::choice) return {encode(word)};
  if (is_point(field) && !word.starts_with('[')) {
    std::vector<FreeValue> parts;
    for (const std::string_view part : split(word, ","))
      parts.push_back({canonical_number(part).value_or(encode(part))});
    return {encode(parts)};
  }
  if (word.starts_with('[') || word.starts_with('{'))
    return decode<FreeValue>(parse_json(std::string(word)).root());
  if (shape == Shape::list) return {encode(split(word, ","))};
  if (word == "true" || word == "false") return {std::string(word)};
  // If the param can also be a name, a word such as 007 is taken as a name.
  const std::optional<std::string> number = canonical_number(word);
  return {number && (shape != Shape::custom || number == word) ? *number : encode(word)};
}

// Assigns the typed words to a command's params.
class WordAssigner {
 public:
  explicit WordAssigner(const Form& form) : form_(form), order_{form.command} {}

  void deal(std::span<const std::string> words) {
    while (!words.empty()) words = words.subspan(assign_first(words));
  }

  Order order() const { return order_; }
  const Field* next_place() const {
    const auto found = std::ranges::find_if(
        form_.places, [&](const Field* place) { return !order_.params.contains(place->name); });
    return found == form_.places.end() ? nullptr : *found;
  }

 private:
  const Field* field(std::string_view name) const {
    return form_.command->params().outline.field(name);
  }

  // Assigns the first of the words to a param, and returns how many words that used.
  std::size_t assign_first(std::span<const std::string> words) {
    const std::string_view word = words.front();
    const std::string_view name = word.substr(0, word.find('='));
    if (const Field* named = name != word ? field(name) : nullptr) {
      put(*named, word.substr(name.size() + 1));
      return 1;
    }
    const Field* place = next_place();
    if (place == nullptr) {
      throw Error(ErrorCode::usage,
                  fmt::format("{} was not expected; write {}", quote(word), form_.usage()));
    }
    if (is_point(*place) && parse_double(word)) {
      const auto is_number = [](const std::string& one) { return parse_double(one).has_value(); };
      const auto numbers = words.first(std::ranges::find_if_not(words, is_number) - words.begin());
      put(*place, fmt::format("{}", fmt::join(numbers, ",")));
      return numbers.size();
    }
    const bool in_seconds = place->name == "ticks" && word.ends_with('s');
    put(in_seconds ? *field("seconds") : *place,
        word.substr(0, word.size() - (in_seconds ? 1 : 0)));
    return 1;
  }

  void put(const Field& param, std::string_view word) {
    if (!order_.params.emplace(param.name, value_of(param, word)).second)
      throw Error(ErrorCode::usage, fmt::format("{} is given twice", param.name));
  }

  const Form& form_;
  Order order_;
};

}  // namespace

const std::vector<Form>& Form::all() {
  static const std::vector<Form> forms = gather();
  return forms;
}

const Form* Form::find(std::string_view name) {
  if (name.starts_with(kPrefix)) name.remove_prefix(kPrefix.size());
  const auto found = std::ranges::find(all(), name, &Form::name);
  return found == all().end() ? nullptr : &*found;
}

std::string Form::usage() const {
  std::string text(name);
  for (const Field* place : places) {
    std::string word = is_point(*place) ? "x y" : std::string(place->name);
    std::ranges::transform(word, word.begin(), [](unsigned char c) { return std::toupper(c); });
    if (place->name == "ticks") word += "|2s";
    const bool is_needed = place->required || place->name == "item" || name == "move";
    text += is_needed ? " " + word : " [" + word + "]";
  }
  return text;
}

Order Form::read(std::span<const std::string> words) const {
  WordAssigner dealer(*this);
  dealer.deal(words);
  return dealer.order();
}

const Field* Form::next_place(std::span<const std::string> words) const {
  WordAssigner dealer(*this);
  dealer.deal(words);
  return dealer.next_place();
}

}  // namespace satchel::cli
