#include "formats/yaml.h"

#include <fmt/format.h>
#include <libfyaml.h>

#include <charconv>
#include <memory>

#include "base/error.h"
#include "base/text/number.h"
#include "base/text/text.h"

namespace satchel::formats {
namespace {

using Kind = Value::Kind;

// Aliases can double a document at every line.
constexpr std::size_t kMaxValuesFromAliases = 1'000'000;
// The parser holds all of a line's tokens at once, at some hundred bytes for each.
constexpr std::size_t kMaxBytes = 16 << 20;

std::string_view text_of(fy_token* token) {
  std::size_t size = 0;
  const char* text = token != nullptr ? fy_token_get_text(token, &size) : nullptr;
  return text != nullptr ? std::string_view(text, size) : std::string_view();
}

std::optional<std::string> number_in(std::string_view text) {
  if (!text.starts_with("0x") && !text.starts_with("0o")) return canonical_number(text);
  std::uint64_t value = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data() + 2, last, value, text[1] == 'x' ? 16 : 8);
  return error == std::errc() && end == last ? std::optional(std::to_string(value)) : std::nullopt;
}

class YamlReader {
 public:
  YamlReader(std::string text, Extents* extents) : document_(std::move(text)), extents_(extents) {
    if (!is_utf8(document_.source()) || document_.source().find('\0') != std::string_view::npos) {
      throw Error(ErrorCode::invalid, "this is not UTF-8 text; save it as UTF-8");
    }
    fy_diag_cfg reporting{};
    fy_diag_cfg_default(&reporting);
    reporting.fp = nullptr;
    diagnostics_.reset(fy_diag_create(&reporting));
    fy_diag_set_collect_errors(diagnostics_.get(), true);
    const fy_parse_cfg settings{"", FYPCF_QUIET, nullptr, diagnostics_.get()};
    parser_.reset(fy_parser_create(&settings));
    text_ = without_byte_order_mark(document_.source());
    fy_parser_set_string(parser_.get(), text_.data(), text_.size());
  }

  Document read() {
    next();  // The start of the stream.
    if (next()->type == FYET_DOCUMENT_START) {
      add(next(), {});
      next();  // The end of the document.
      if (next()->type != FYET_STREAM_END)
        document_.fail(offset_, "a second document starts here; keep one to a file");
    }
    return std::move(document_);
  }

 private:
  struct Release {
    fy_parser* owner = nullptr;
    void operator()(fy_event* event) const { fy_parser_event_free(owner, event); }
  };
  using Event = std::unique_ptr<fy_event, Release>;

  std::size_t offset_of(const fy_mark* mark) const {
    return mark->input_pos + (document_.source().size() - text_.size());
  }

  Event next() {
    Event event(fy_parser_parse(parser_.get()), {parser_.get()});
    if (!event) {
      void* position = nullptr;
      const fy_diag_error* error = fy_diag_errors_iterate(diagnostics_.get(), &position);
      throw Error(ErrorCode::invalid,
                  {Problem{.message = "this is not YAML: " +
                                      printable(repair_utf8(error != nullptr ? error->msg
                                                                             : "it breaks off")),
                           .line = error != nullptr ? error->line : document_.line_at(offset_)}});
    }
    // An empty scalar has no place of its own, and takes that of its key.
    if (const fy_mark* start = fy_event_start_mark(event.get()))
      offset_ = std::max(offset_, offset_of(start));
    return event;
  }

  void add(const Event& event, std::string_view key) {
    const std::size_t first_node = document_.node_count();
    fy_token* anchor = nullptr;
    if (event->type == FYET_SCALAR) {
      anchor = event->scalar.anchor;
      add_scalar(*event, key);
    } else if (event->type == FYET_SEQUENCE_START) {
      anchor = event->sequence_start.anchor;
      add_list(key);
    } else if (event->type == FYET_MAPPING_START) {
      anchor = event->mapping_start.anchor;
      add_map(key);
    } else {
      add_alias(text_of(event->alias.anchor), key);
    }
    if (anchor != nullptr) anchors_[std::string(text_of(anchor))] = first_node;
  }

  void add_scalar(fy_event& event, std::string_view key) {
    const std::string_view text = document_.keep(std::string(text_of(event.scalar.value)));
    const fy_scalar_style style =
        event.scalar.value != nullptr ? fy_token_scalar_style(event.scalar.value) : FYSS_PLAIN;
    const std::size_t quoted = style == FYSS_SINGLE_QUOTED || style == FYSS_DOUBLE_QUOTED ? 1 : 0;
    const std::size_t start = offset_ - quoted;
    if (quoted != 0 || !text.empty()) end_ = offset_of(fy_event_end_mark(&event)) + quoted;
    if (extents_ != nullptr && (quoted != 0 || (style == FYSS_PLAIN && !text.empty())))
      (*extents_)[start] = end_;

    if (style != FYSS_PLAIN || text_of(event.scalar.tag).ends_with(":str"))
      return document_.add(Kind::text, key, text, start);
    if (text.empty() || text == "~" || equal_ignoring_case(text, "null"))
      return document_.add(Kind::null, key, {}, start);
    for (const std::string_view truth : {"true", "false"}) {
      if (equal_ignoring_case(text, truth)) return document_.add(Kind::boolean, key, truth, start);
    }
    std::optional<std::string> number = number_in(text);
    document_.add(number ? Kind::number : Kind::text, key,
                  number ? document_.keep(std::move(*number)) : text, start);
  }

  void add_list(std::string_view key) {
    const std::size_t start = offset_;
    document_.open(Kind::list, key, start);
    for (Event event = next(); event->type != FYET_SEQUENCE_END; event = next()) add(event, {});
    document_.close();
    if (document_.source().substr(start).starts_with('[')) end_ = offset_ + 1;
    if (extents_ != nullptr) (*extents_)[start] = end_;
  }

  void add_map(std::string_view key) {
    const std::size_t start = offset_;
    document_.open(Kind::map, key, start);
    for (Event name = next(); name->type != FYET_MAPPING_END; name = next()) {
      if (name->type != FYET_SCALAR) document_.fail(offset_, "a key must be plain text");
      const std::string_view member = document_.keep(std::string(text_of(name->scalar.value)));
      add(next(), member);
    }
    document_.close_checked();
    if (document_.source().substr(start).starts_with('{')) end_ = offset_ + 1;
  }

  void add_alias(std::string_view name, std::string_view key) {
    const auto anchor = anchors_.find(name);
    if (anchor == anchors_.end())
      document_.fail(offset_, fmt::format("no anchor above is named {}", quote(name)));
    const std::size_t before = document_.node_count();
    document_.repeat(key, anchor->second, offset_);
    values_from_aliases_ += document_.node_count() - before;
    if (values_from_aliases_ > kMaxValuesFromAliases) {
      document_.fail(offset_,
                     "aliases expand to more than " + counted(kMaxValuesFromAliases, "value"));
    }
  }

  Document document_;
  Extents* extents_;
  std::string_view text_;
  std::unique_ptr<fy_diag, decltype(&fy_diag_destroy)> diagnostics_{nullptr, fy_diag_destroy};
  std::unique_ptr<fy_parser, decltype(&fy_parser_destroy)> parser_{nullptr, fy_parser_destroy};
  std::map<std::string, std::size_t, std::less<>> anchors_;
  std::size_t values_from_aliases_ = 0;
  std::size_t offset_ = 0;  // Of the latest event.
  std::size_t end_ = 0;     // Of the latest value.
};

}  // namespace

Document parse_yaml(std::string text, Extents* extents) {
  if (text.size() > kMaxBytes)
    throw Error(ErrorCode::too_large,
                fmt::format("YAML is at most {} MiB; write it as JSON", kMaxBytes >> 20U));
  return YamlReader(std::move(text), extents).read();
}

}  // namespace satchel::formats
