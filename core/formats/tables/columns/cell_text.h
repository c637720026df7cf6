#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/json/value.h"

// Text in cells, both ways. Most text is itself. Two spellings, which both start with the
// apostrophe that spreadsheets use for "this is text", carry the rest:
//
//   '=1+1       text that a spreadsheet would run as a formula
//   '" two "    a JSON string, for text that would be trimmed, or taken for a comment or an error
namespace satchel::formats {

// Returns the text that a cell stands for. If that had to be unescaped, `holder` owns the result.
std::string_view text_in(std::string_view cell, Document& holder);
// Returns the cell that text_in() would read as this text. A workbook needs no `guard_formulas`,
// because it never runs a string as a formula.
std::string cell_for(std::string_view text, bool guard_formulas);

// A list or object typed into a cell, if that is what the cell holds.
std::optional<Document> json_in(std::string_view cell);

// Whether a cell, where a number or a boolean should be, says that there is none.
inline bool means_none(std::string_view cell) { return cell == "null" || cell == "NULL"; }

}  // namespace satchel::formats
