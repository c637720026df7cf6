#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/os/parallel.h"
#include "formats/xml.h"

// The XML of a workbook's large parts: the sheets and the shared strings.
namespace satchel::formats {

[[noreturn]] void refuse_damaged_workbook(std::string_view how);

// Parses a part of a workbook that is mostly one long list, such as the rows in `sheetData`. One
// tree for a large sheet would take several times the memory of its text, so the list is parsed in
// place, in parallel, in pieces that fit the cache.
class LongList {
 public:
  // `list` and `element` are names without a prefix.
  LongList(std::string xml, std::string_view list, std::string_view element);
  LongList(const LongList&) = delete;
  LongList& operator=(const LongList&) = delete;
  ~LongList() = default;

  // The part's root element, with the list left empty.
  pugi::xml_node rest() const { return rest_.document_element(); }

  // Calls `read(element, piece)` for each element, and returns the pieces in order. Parsing in
  // place uses the text up, so this can be called only once.
  template <class Piece, class Read>
  std::vector<Piece> read_in_pieces(const Read& read) {
    std::vector<Piece> pieces(texts_.size());
    parallel_for(texts_.size(), usable_cores(), [&](std::size_t index) {
      parse(texts_[index], [&](pugi::xml_node element) { read(element, pieces[index]); });
    });
    return pieces;
  }

 private:
  void cut_into_pieces(std::span<char> content, std::string_view end_tag);
  void parse(std::span<char> text, const std::function<void(pugi::xml_node)>& receive) const;

  std::string xml_;
  std::string element_;
  std::vector<std::span<char>> texts_;
  pugi::xml_document rest_;
};

// Appends text in which `_x00E9_` stands for a UTF-16 code unit.
void append_unescaped(std::string_view text, std::string& out);
// Appends plain text, or runs of formatted text. Phonetic guides are left out.
void append_rich_text(pugi::xml_node parent, std::string& out);

}  // namespace satchel::formats
