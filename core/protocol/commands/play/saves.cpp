#include "protocol/commands/play/saves.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "base/text/text.h"
#include "protocol/sessions/session.h"

namespace satchel::protocol {
namespace {

constexpr std::uint64_t kSaveFormat = 1;

// Checks a save by passing it through JSON, because decoding checks the range of each value and
// unpacking does not.
sim::SavedGame checked(const sim::SavedGame& saved, std::string_view otherwise) {
  try {
    return decode<sim::SavedGame>(parse_json(encode(saved, true)).root());
  } catch (const Error& error) {
    throw Error(ErrorCode::invalid, fmt::format("{}: {}", otherwise, error.message));
  }
}

// A save notes the revision that it was played on, so that it can follow later renames.
std::string pack_save(const Session& session) {
  const sim::SavedGame saved = capture(session.world, sim::SaveScope::changes);
  checked(saved, "this game could not be loaded again");
  Packer out;
  out.count(kSaveFormat);
  out.integer(session.base.position.revision);
  Codec<sim::SavedGame>::pack(saved, out);
  return std::string(out.bytes());
}

std::string find_save(store::Storage& storage, const std::string& name) {
  if (auto bytes = storage.find(store::SideTable::saves, name)) return std::move(*bytes);
  throw error_at(ErrorCode::not_found, "/name",
                 fmt::format("there is no save {}{}", quote(name),
                             did_you_mean(name, storage.names(store::SideTable::saves))));
}

struct SaveParams : SessionParams {
  std::string name;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("name", &SaveParams::name, "The save's name").required().name(kMaxNameLength);
    SessionParams::describe(fields);
  }
};

PlayResult save(SessionContext& context, const SaveParams& params) {
  const std::string bytes = pack_save(context.open(params.session));
  context.with_history(
      [&](store::History& history) { history.put(store::SideTable::saves, params.name, bytes); });
  return context.result(params);
}

struct LoadParams : SaveParams {
  std::optional<bool> developer;

  static void describe(Fields<LoadParams>& fields) {
    fields.add("developer", &LoadParams::developer, "As for play.start");
    SaveParams::describe(fields);
  }
};

struct LoadResult : PlayResult {
  std::vector<std::string> warnings;

  static void describe(Fields<LoadResult>& fields) {
    PlayResult::describe(fields);
    fields.add("warnings", &LoadResult::warnings, "Where the save no longer fits the project");
  }
};

LoadResult load(SessionContext& context, const LoadParams& params) {
  Origin origin{.developer = params.developer.value_or(context.is_for_developers())};
  store::Head head;
  context.with_history([&](store::History& history) {
    origin.save = read_save(history.storage(), params.name);
    head = history.head();
  });
  LoadResult result;
  context.install(params, std::make_shared<Session>(head, std::move(origin), &result.warnings),
                  result);
  return result;
}

struct SaveList {
  std::vector<std::string> saves;

  static void describe(Fields<SaveList>& fields) {
    fields.add("saves", &SaveList::saves, "Their names, in order");
  }
};

SaveList list_saves(store::History& history, const Nothing& /*params*/) {
  return {history.storage().names(store::SideTable::saves)};
}

struct RemoveParams {
  std::string name;

  static void describe(Fields<RemoveParams>& fields) {
    fields.add("name", &RemoveParams::name, "Which save").required();
  }
};

Nothing remove(store::History& history, const RemoveParams& params) {
  find_save(history.storage(), params.name);
  history.put(store::SideTable::saves, params.name, std::nullopt);
  return {};
}

}  // namespace

sim::SavedGame read_save(store::Storage& storage, const std::string& name) {
  const std::string bytes = find_save(storage, name);
  Unpacker in(bytes);
  if (in.count() > kSaveFormat)
    throw Error(ErrorCode::unavailable, "this save is from a later Satchel; upgrade");
  const std::int64_t revision = in.integer();
  sim::SavedGame saved;
  Codec<sim::SavedGame>::unpack(in, saved);
  saved = checked(saved, fmt::format("the save {} is damaged", quote(name)));

  const std::vector<Rename> renames = storage.renames_after(revision);
  const ReferenceVisitor follow = [&](const Domain& domain, const Path& /*path*/,
                                      std::string& held) {
    for (const Rename& rename : renames) {
      if (rename.domain == domain.tag && rename.from == held) held = rename.to;
    }
  };
  Codec<sim::SavedGame>::visit(saved, {follow, Path()});
  return saved;
}

Commands play_save_commands() {
  return {
      command<save>("play.save", "Store a game in the project file, outside undo and the hash",
                    R"({"name": "camp"})"),
      command<load>("play.load", "Carry on from a save, on the project as it is now",
                    R"({"name": "camp"})"),
      command<list_saves>("save.list", "List the saves"),
      command<remove>("save.remove", "Delete a save, for good", R"({"name": "camp"})"),
  };
}

}  // namespace satchel::protocol
