#include "protocol/commands/edit/history.h"

#include <fmt/format.h>

#include "base/text/number.h"
#include "base/text/text.h"
#include "protocol/commands/edit/listing.h"
#include "protocol/sessions/session.h"

namespace satchel::protocol {
namespace {

Travelled undo(store::History& history, const StepsParams& params) {
  return {history.undo(params.steps.value_or(1))};
}

Travelled redo(store::History& history, const StepsParams& params) {
  return {history.redo(params.steps.value_or(1))};
}

HistoryList list_history(store::History& history, const StepsParams& params) {
  const std::int64_t limit = params.steps.value_or(INT64_MAX);
  return {history.undoable(limit), history.redoable(limit)};
}

HistoryList trim_history(store::History& history, const TrimParams& params) {
  history.trim(params.keep);
  return list_history(history, {});
}

struct ChangesParams {
  std::optional<std::string> cursor;

  static void describe(Fields<ChangesParams>& fields) {
    fields.add("cursor", &ChangesParams::cursor,
               "From the last reply; without one you get every item");
  }
};

struct Changes {
  std::string cursor;
  bool whole = false;
  Sequence<Excerpt<Item>> items;
  std::vector<std::string> removed;
  std::optional<Excerpt<Item>> defaults;
  std::optional<Inventory> inventory;
  std::optional<Properties> properties;

  static void describe(Fields<Changes>& fields) {
    fields.add("cursor", &Changes::cursor, "To send next time; it is the same until an edit");
    fields.add("whole", &Changes::whole, "Whether these items replace all that you had");
    fields.add("items", &Changes::items, "Those added or changed, without their default fields");
    fields.add("removed", &Changes::removed, "The ids of those removed").any_count();
    fields.add("defaults", &Changes::defaults, "With the whole: the fields that are left out")
        .omit_default();
    fields.add("inventory", &Changes::inventory, "With a new cursor: the settings").omit_default();
    fields.add("properties", &Changes::properties, "With a new cursor: the declared ones")
        .omit_default();
  }
};

// A cursor has the hash as well as the revision, because a checkout may swap in another project at
// the same revision.
std::string cursor_at(std::int64_t revision, const Project& project) {
  return fmt::format("{}:{}", revision, project.hash().hex());
}

// Nothing if this project's history never passed through the cursor.
std::optional<ChangeSet> changes_since(const store::History& history, std::string_view cursor) {
  const std::int64_t revision = parse_integer(split(cursor, ":").front()).value_or(-1);
  if (revision < history.oldest() || revision > history.head().position.revision)
    return std::nullopt;
  const Project then = history.at(revision);
  if (cursor_at(revision, then) != cursor) return std::nullopt;
  return Project::diff(then, history.head().project);
}

Excerpt<Item> without_defaults(const Record& record) {
  static const Item kDefaults;
  Excerpt<Item> excerpt{unpack<Item>(record)};
  excerpt.fields = Fields<Item>::get().differences(&excerpt.record, &kDefaults);
  return excerpt;
}

// A client may ask several times a second, so the writer is troubled only once there is news.
Changes changes(SessionContext& context, const ChangesParams& params) {
  store::Head head = context.head();
  if (params.cursor == cursor_at(head.position.revision, head.project)) return {*params.cursor};
  std::optional<ChangeSet> known;
  if (params.cursor) {
    context.with_history([&](store::History& history) {
      head = history.head();
      known = changes_since(history, *params.cursor);
    });
  }

  Changes result{.cursor = cursor_at(head.position.revision, head.project),
                 .whole = !known,
                 .inventory = head.project.inventory(),
                 .properties = head.project.properties()};
  std::vector<Record> items;
  if (known) {
    for (const Change& change : *known) {
      if (!is_key_in(kItems, change.key())) continue;
      if (change.after) {
        items.push_back(change.after);
      } else {
        result.removed.push_back(id_in(change.key()));
      }
    }
  } else {
    result.defaults = {Item(), ~Fields<Item>::get().select({"id"}, Path())};
    items = Page<Item>(head.project, {}, {}).records;
  }
  result.items = Sequence<Excerpt<Item>>::made_from(std::move(items), without_defaults);
  return result;
}

}  // namespace

void StepsParams::describe(Fields<StepsParams>& fields) {
  fields
      .add("steps", &StepsParams::steps,
           "How many: by default one to undo or redo, and all to list")
      .at_least(1);
}

void TrimParams::describe(Fields<TrimParams>& fields) {
  fields.add("keep", &TrimParams::keep, "How many steps can still be undone, at least")
      .required()
      .at_least(0);
}

void Travelled::describe(Fields<Travelled>& fields) {
  fields.add("steps", &Travelled::steps, "Each step taken, with what taking it changed")
      .any_count();
}

void HistoryList::describe(Fields<HistoryList>& fields) {
  fields.add("undo", &HistoryList::undo, "Edits in force, latest first").any_count();
  fields.add("redo", &HistoryList::redo, "Edits undone, next to redo first").any_count();
}

Commands history_commands() {
  return {
      command<undo>("history.undo", "Take back the latest edits", R"({"steps": 2})"),
      command<redo>("history.redo", "Make undone edits again"),
      command<list_history>("history.list", "List what can be undone and redone"),
      command<trim_history>("history.trim", "Forget old steps for good, and shrink the file",
                            R"({"keep": 100})"),
      command<changes>("history.changes", "Keep a copy of the items and their settings up to date"),
  };
}

}  // namespace satchel::protocol
