#include "formats/loose_fields.h"

#include <fmt/format.h>

#include "base/reflect/schema.h"

namespace satchel::formats {

std::string schema_with_short_form(const Type& record) {
  return fmt::format(R"({{"anyOf": [{}, {}]}})",
                     json_schema(*record.outline.fields.front().type, Direction::input),
                     json_schema(record, Direction::input));
}

}  // namespace satchel::formats

namespace satchel {

Outline Codec<formats::Words>::outline() {
  return {.shape = Shape::custom,
          .label = "text, or a list of texts",
          .schema = R"({"type": ["string", "number", "boolean", "array"],
                        "items": {"type": ["string", "number", "boolean"]}})"};
}

void Codec<formats::Words>::read(Value in, formats::Words& out, const Reading& reading) {
  const auto add = [&](Value word) {
    if (word.is_null() || word.is_list() || word.is_map()) return reading.expected("text", word);
    out.emplace_back(word.text());
  };
  out.clear();
  if (!in.is_list()) return add(in);
  for (const Value word : in) add(word);
}

void Codec<formats::Words>::write(const formats::Words& words, const Writing& writing) {
  if (words.size() == 1) return writing.json.text(words.front());
  Codec<std::vector<std::string>>::write(words, writing);
}

}  // namespace satchel
