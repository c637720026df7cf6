#include "protocol/commands/edit/listing.h"

namespace satchel::protocol {

void IdParams::describe(Fields<IdParams>& fields) {
  fields.add("id", &IdParams::id, "Which one").required();
}

void Upserted::describe(Fields<Upserted>& fields) {
  fields.add("id", &Upserted::id, "Its id");
  fields.add("created", &Upserted::created, "Whether it is new");
}

void Renamed::describe(Fields<Renamed>& fields) {
  fields.add("users", &Renamed::users, "Records that referred to it, and now use the new name");
}

void remove_record(Draft& draft, const Domain& domain, std::string_view id, const Path& path) {
  if (draft.remove(key_for(domain, id), path)) return;
  throw error_at(ErrorCode::not_found, path.pointer(), draft.project().no_such(domain, id));
}

}  // namespace satchel::protocol
