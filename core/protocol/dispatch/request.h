#pragma once

#include <memory>

#include "base/reflect/fields.h"
#include "base/reflect/free_value.h"

namespace satchel::protocol {

inline constexpr std::int64_t kProtocolVersion = 1;
inline constexpr std::string_view kDefaultSession = "default";

// A command's params: either as they arrived, or already typed by a caller in this process.
class Params {
 public:
  Params() = default;
  explicit Params(Value value) : value_(value) {}

  template <class P>
  static Params of(P typed) {
    Params params;
    params.typed_ = std::make_shared<const P>(std::move(typed));
    params.type_ = &type_of<P>();
    return params;
  }

  // Reads a T from JSON, and throws one `invalid` Error with every problem that it finds.
  template <class P>
  P as() const {
    if (type_ == &type_of<P>()) return *static_cast<const P*>(typed_.get());
    return decode<P>(value());
  }

  // Params that are `{key: value}`. `holder` keeps them, and `value` must outlive `holder`.
  static Params wrapping(std::string_view key, Value value, Document& holder);

  // The params as they arrived, or an empty map if there are none.
  Value value() const;
  void write(JsonWriter& json) const;

 private:
  Value value_;
  std::shared_ptr<const void> typed_;
  const Type* type_ = nullptr;
};

struct Call {
  std::string command;
  Params params;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("command", &Call::command, "The command's name").required();
    fields.add("params", &Call::params, "Its params");
  }
};

struct Request : Call {
  bool dry_run = false;
  std::optional<std::int64_t> if_revision;

  static void describe(Fields<Request>& fields);
};

// What every interface gives back.
struct Reply {
  std::optional<Error> error;
  std::string json;  // The whole envelope, on one line.

  static Reply of(const Error& error);
  // Wraps a result that a verb has worked out by itself, with no command.
  static Reply of_result(std::string_view result_json, std::optional<std::int64_t> revision = {});
};

// The shape of Reply::json.
struct Envelope {
  bool ok = false;
  std::optional<FreeValue> result;
  std::optional<std::int64_t> revision;
  std::string summary;
  bool dry_run = false;
  std::optional<Error> error;

  static void describe(Fields<Envelope>& fields);
};

}  // namespace satchel::protocol

namespace satchel {

template <>
struct Codec<protocol::Params> : TransientCodec<protocol::Params> {
  static Outline outline() {
    return {.shape = Shape::custom, .label = "object", .schema = R"({"type": "object"})"};
  }
  static void read(Value in, protocol::Params& out, const Reading& reading);
  static void write(const protocol::Params& params, const Writing& writing) {
    params.write(writing.json);
  }
  static bool equal(const protocol::Params& /*left*/, const protocol::Params& /*right*/) {
    return false;
  }
};

}  // namespace satchel
