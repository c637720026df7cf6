#include "tests/support.h"

#include "base/os/system.h"
#include "base/text/number.h"
#include "base/text/text.h"

namespace satchel::testing {

Scratch::Scratch() : path_(fs::temp_directory_path() / ("satchel-test-" + random_hex(8))) {
  fs::create_directory(path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Scratch::write(std::string_view name, std::string_view content) const {
  replace_file(path_ / name, content);
  return path_ / name;
}

protocol::Reply Driver::attempt(std::string_view command, std::string_view params) {
  const Document document = parse_json(std::string(params));
  return send({{std::string(command), protocol::Params(document.root())}});
}

std::string Driver::call(std::string_view command, std::string_view params,
                         std::string_view pointer) {
  const protocol::Reply reply = attempt(command, params);
  if (reply.error) throw Error(*reply.error);
  const Document document = parse_json(reply.json);
  Value value = document.root()["result"];
  for (const std::string& key : split_pointer(pointer)) value = value[key];
  return value.exists() ? to_json(value) : "absent";
}

std::string Dice::fill(std::string_view pattern) {
  std::string text;
  for (auto open = pattern.find('<'); open != std::string_view::npos; open = pattern.find('<')) {
    const std::size_t close = pattern.find('>', open);
    const std::string_view inside = pattern.substr(open + 1, close - open - 1);
    text += pattern.substr(0, open);
    if (const std::size_t dots = inside.find(".."); dots != std::string_view::npos) {
      text += std::to_string(between(parse_integer(inside.substr(0, dots)).value(),
                                     parse_integer(inside.substr(dots + 2)).value()));
    } else {
      const std::vector<std::string_view> options = split(inside, "|");
      text += options[between(0, std::ssize(options) - 1)];
    }
    pattern.remove_prefix(close + 1);
  }
  return text.append(pattern);
}

Error error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  ADD_FAILURE() << "nothing was refused";
  return {};
}

::testing::AssertionResult contains(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
}

}  // namespace satchel::testing
