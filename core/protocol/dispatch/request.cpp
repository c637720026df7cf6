#include "protocol/dispatch/request.h"

#include "base/json/json.h"

namespace satchel::protocol {

Params Params::wrapping(std::string_view key, Value value, Document& holder) {
  holder.open(Value::Kind::map, {});
  holder.add(key, value);
  holder.close();
  return Params(holder.root());
}

Value Params::value() const {
  static const Document empty = parse_json("{}");
  return value_.is_null() ? empty.root() : value_;
}

void Params::write(JsonWriter& json) const {
  if (type_ == nullptr) return json.value(value());
  type_->write(typed_.get(), {json, true});
}

void Request::describe(Fields<Request>& fields) {
  Call::describe(fields);
  fields.add("dry_run", &Request::dry_run, "Give the result, but change nothing");
  fields.add("if_revision", &Request::if_revision, "Refuse unless the project is at this revision")
      .at_least(0);
}

Reply Reply::of(const Error& error) { return {error, encode(Envelope{.error = error})}; }

Reply Reply::of_result(std::string_view result_json, std::optional<std::int64_t> revision) {
  return {std::nullopt, encode(Envelope{true, FreeValue{std::string(result_json)}, revision})};
}

void Envelope::describe(Fields<Envelope>& fields) {
  fields.add("ok", &Envelope::ok, "Whether the command was carried out");
  fields.add("result", &Envelope::result, "What the command gives, if ok").omit_default();
  fields.add("revision", &Envelope::revision, "Of the project afterwards, if ok; it only rises")
      .omit_default();
  fields.add("summary", &Envelope::summary, "What an edit changed, if anything").omit_default();
  fields.add("dry_run", &Envelope::dry_run, "True if nothing was really changed").omit_default();
  fields.add("error", &Envelope::error, "Why not, if not ok").omit_default();
}

}  // namespace satchel::protocol

namespace satchel {

void Codec<protocol::Params>::read(Value in, protocol::Params& out, const Reading& reading) {
  if (!in.is_map()) return reading.expected("an object", in);
  out = protocol::Params(in);
}

}  // namespace satchel
