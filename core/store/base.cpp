#include "store/base.h"

#include <fmt/format.h>

#include "base/text/number.h"
#include "store/chunks.h"
#include "store/history.h"

// The base is stored as a revision, and the changes that turn that revision into it. So it costs
// nothing while the database is edited, and little at any other time. A step that moves it also
// stores the base on either side of itself, for undo and redo.
namespace satchel::store {
namespace {

constexpr const char* kCurrent = "current";

std::string name_beside(std::int64_t edit, bool before) {
  return fmt::format("{} {}", edit, before ? "before" : "after");
}

struct StoredBase {
  Base base;
  std::optional<std::int64_t> revision;  // With none, the changes start from an empty project.
  std::string changes;

  static void describe(Fields<StoredBase>& fields) {
    fields.add("base", &StoredBase::base, "");
    fields.add("revision", &StoredBase::revision, "");
    fields.add("changes", &StoredBase::changes, "");
  }

  Project applied_to(Project project) const {
    ChangeSet unpacked;
    unpack_chunk(changes, unpacked);
    project.apply(unpacked);
    return project;
  }

  static StoredBase relative_to(const Head& head, Base base, const Project& content) {
    StoredBase stored{std::move(base)};
    stored.base.hash = content.hash().hex();
    if (content.hash() == Project().hash()) return stored;
    stored.revision = head.position.revision;
    if (content.hash() == head.project.hash()) return stored;
    ChangeSet changes = Project::diff(head.project, content);
    for (Change& change : changes) change.before = {change.key(), {}};  // Only its key is needed.
    pack_chunks(changes, [&](std::string_view chunk) { stored.changes += chunk; });
    return stored;
  }
};

// How format 1 remembered an export that it had read or written.
struct ExportMark {
  std::string name;
  std::string digest;
  std::optional<std::string> hash;  // Only a whole project has one.
  std::int64_t revision = 0;
  std::string stamp;

  static void describe(Fields<ExportMark>& fields) {
    fields.add("name", &ExportMark::name, "");
    fields.add("digest", &ExportMark::digest, "");
    fields.add("hash", &ExportMark::hash, "");
    fields.add("revision", &ExportMark::revision, "");
    fields.add("stamp", &ExportMark::stamp, "");
  }
};

template <class T>
T unpacked(std::string_view bytes) {
  T value;
  Unpacker in(bytes);
  Codec<T>::unpack(in, value);
  return value;
}

void store(History& history, std::string name, const StoredBase& stored) {
  Packer out;
  Codec<StoredBase>::pack(stored, out);
  history.put(SideTable::bases, std::move(name), std::string(out.bytes()));
}

// Format 1 marked every export alike. Its base is project.json, or else the latest whole project.
std::optional<StoredBase> base_from_marks(const History& history) {
  std::optional<ExportMark> best;
  const auto rank = [](const ExportMark& mark) {
    return std::pair(mark.name == "project.json", mark.revision);
  };
  for (const std::string& name : history.storage().names(SideTable::marks)) {
    const auto mark = unpacked<ExportMark>(history.storage().find(SideTable::marks, name).value());
    if (mark.hash && (!best || rank(*best) < rank(mark))) best = mark;
  }
  if (!best) return std::nullopt;
  StoredBase stored{{best->name, {{best->name, {best->digest, best->stamp}}}, *best->hash}};
  // If that revision was trimmed away, every record counts as an edit, and so none can be lost.
  if (best->revision >= history.oldest()) stored.revision = best->revision;
  if (*best->hash == history.head().project.hash().hex())
    stored.revision = history.head().position.revision;
  return stored;
}

StoredBase current(const History& history) {
  if (const auto bytes = history.storage().find(SideTable::bases, kCurrent))
    return unpacked<StoredBase>(*bytes);
  if (std::optional<StoredBase> marked = base_from_marks(history)) return std::move(*marked);
  const Head& head = history.stored_head();
  return StoredBase::relative_to(head, {}, head.position.revision == 0 ? head.project : Project());
}

}  // namespace

void Base::describe(Fields<Base>& fields) {
  fields.add("file", &Base::file, "The manifest or project file, relative to the project's folder");
  fields.add("inputs", &Base::inputs, "Every file that it was read from");
  fields.add("hash", &Base::hash, "Of its content");
}

const Type& stored_base_type() { return type_of<StoredBase>(); }

Base base_of(const History& history) { return current(history).base; }

Project base_content(const History& history) {
  const StoredBase stored = current(history);
  if (stored.base.hash == history.stored_head().project.hash().hex())
    return history.stored_head().project;
  return stored.applied_to(stored.revision ? history.at(*stored.revision) : Project());
}

void move_base(History& history, Base base, const Project& content) {
  const StoredBase after = StoredBase::relative_to(history.head(), std::move(base), content);
  const std::int64_t step = history.head().position.revision;
  if (step != history.stored_head().position.revision) {
    store(history, name_beside(step, true),
          StoredBase::relative_to(history.stored_head(), base_of(history), base_content(history)));
    store(history, name_beside(step, false), after);
  } else if (Codec<Base>::equal(base_of(history), after.base)) {
    return;  // A write that changes nothing would still make the file look new to make.
  }
  store(history, kCurrent, after);
}

void BaseFollower::follow(std::int64_t edit, bool undone, const Head& before) {
  const auto bytes = history_.storage().find(SideTable::bases, name_beside(edit, undone));
  if (!bytes) return;
  if (!base_) {
    base_ = base_of(history_);
    content_ = base_content(history_);
  }
  // An export may have moved the base since the step, and going back over the step returns to that.
  store(history_, name_beside(edit, !undone), StoredBase::relative_to(before, *base_, content_));

  // The content now is what it was then, but only this revision is sure to outlast a trim.
  auto stored = unpacked<StoredBase>(*bytes);
  if (stored.revision) stored.revision = history_.head().position.revision;
  store(history_, kCurrent, stored);
  base_ = stored.base;
  content_ = stored.applied_to(stored.revision ? history_.head().project : Project());
}

void keep_base_through_trim(History& history, std::int64_t last_forgotten) {
  const StoredBase stored = current(history);
  if (stored.revision && *stored.revision < last_forgotten)
    store(history, kCurrent,
          StoredBase::relative_to(history.head(), stored.base, base_content(history)));
  const std::set<std::int64_t> kept = history.edits_after(last_forgotten);
  for (const std::string& name : history.storage().names(SideTable::bases)) {
    const std::optional<std::int64_t> edit = parse_integer(name.substr(0, name.find(' ')));
    if (edit && !kept.contains(*edit)) history.put(SideTable::bases, name, std::nullopt);
  }
}

}  // namespace satchel::store
