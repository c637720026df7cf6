#include "formats/tables/columns/cell_text.h"

#include "base/json/json.h"
#include "base/reflect/fields.h"
#include "base/text/text.h"

namespace satchel::formats {
namespace {

bool starts_with_any(std::string_view text, std::string_view characters) {
  return !text.empty() && characters.find(text.front()) != std::string_view::npos;
}

bool starts_a_formula(std::string_view text) { return starts_with_any(text, "=+-@"); }

std::optional<Document> parsed(std::string_view text) {
  try {
    return parse_json(std::string(text));
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool needs_exact_spelling(std::string_view text) {
  const auto is_fragile = [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\n'; };
  const bool looks_spelt =
      text.starts_with("'\"") || (text.starts_with('\'') && starts_a_formula(text.substr(1)));
  const bool looks_like_layout = text.starts_with("# ") || text.starts_with("##") ||
                                 text.starts_with("// ") || text.starts_with("```");
  const bool looks_like_error =
      text.starts_with('#') &&
      (text.ends_with('!') || text.ends_with('?') || equal_ignoring_case(text, "#N/A"));
  return text.empty() || trim(text).size() != text.size() || looks_spelt || looks_like_layout ||
         looks_like_error || std::ranges::any_of(text, is_fragile) ||

         text.find("<<<<<<<") != std::string_view::npos;
}

}  // namespace

std::string_view text_in(std::string_view cell, Document& holder) {
  if (!cell.starts_with('\'')) return cell;
  const std::string_view rest = cell.substr(1);
  if (starts_a_formula(rest)) return rest;
  std::optional<Document> exact = rest.starts_with('"') ? parsed(rest) : std::nullopt;
  return exact ? holder.keep(std::move(*exact)).text() : cell;
}

std::string cell_for(std::string_view text, bool guard_formulas) {
  if (needs_exact_spelling(text)) return '\'' + encode(text);
  return (guard_formulas && starts_a_formula(text) ? "'" : "") + std::string(text);
}

std::optional<Document> json_in(std::string_view cell) {
  return starts_with_any(cell, "{[") ? parsed(cell) : std::nullopt;
}

}  // namespace satchel::formats
