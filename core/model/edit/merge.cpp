#include "model/edit/merge.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "base/text/text.h"
#include "model/project/labels.h"

namespace satchel {
namespace {

// Both sides may have added categories, and then both sets are wanted.
bool only_grew(Value base, Value later) {
  if (!base.is_list() || !later.is_list() || later.size() < base.size()) return false;
  Value::Iterator element = later.begin();
  for (const Value old : base) {
    if (to_json(old) != to_json(*element)) return false;
    ++element;
  }
  return true;
}

void write_union(Value first, Value second, JsonWriter& json) {
  std::set<std::string> seen;
  json.open_list();
  for (const Value list : {first, second}) {
    for (const Value element : list) {
      if (seen.insert(to_json(element)).second) json.value(element);
    }
  }
  json.close_list();
}

std::set<std::string_view> keys_of(Value base, Value ours, Value theirs) {
  std::set<std::string_view> keys;
  for (const Value side : {base, ours, theirs}) {
    for (const Value member : side) keys.insert(member.key());
  }
  return keys;
}

// The record that `write` makes of three versions of it, which it gets as JSON.
template <class Write>
Record combine(const Kinds& kinds, const Record& base, const Record& ours, const Record& theirs,
               const Write& write) {
  const RecordKind& kind = kinds.of(base.key());
  const auto json_of = [&](const Record& record) { return parse_json(kind.to_json(record)); };
  std::string text;
  JsonWriter json(text);
  write(json_of(base).root(), json_of(ours).root(), json_of(theirs).root(), json);
  const std::shared_ptr<void> combined = kind.create();
  Problems problems;
  kind.fields().read(parse_json(text).root(), combined.get(), {problems, Path()});
  throw_if_any(problems);
  return kind.pack(base.key(), combined.get());
}

class RecordMerger {
 public:
  RecordMerger(const Kinds& kinds, SideNames names, Problems& conflicts)
      : kinds_(kinds), names_(names), conflicts_(conflicts) {}

  Record merge(const Change& ours, const Record& theirs) {
    if (theirs.bytes() == ours.before.bytes() || theirs.bytes() == ours.after.bytes())
      return ours.after;
    const std::string label = label_of(ours.after ? ours.after : ours.before);
    if (!ours.before) {
      conflict("{} was added differently in {} and in {}", label, names_.ours, names_.theirs);
    } else if (!ours.after) {
      conflict("{} was removed from {}, but changed in {}", label, names_.ours, names_.theirs);
    } else if (!theirs) {
      conflict("{} was removed from {}, but changed in {}", label, names_.theirs, names_.ours);
    } else {
      return combine(kinds_, ours.before, ours.after, theirs,
                     std::bind_front(&RecordMerger::write, this, label + ':'));
    }
    return theirs;
  }

 private:
  template <class... Parts>
  void conflict(fmt::format_string<Parts...> message, Parts&&... parts) {
    conflicts_.push_back({.message = fmt::format(message, std::forward<Parts>(parts)...)});
  }

  void write(const std::string& where, Value base, Value ours, Value theirs, JsonWriter& json) {
    const std::string our_text = to_json(ours);
    const std::string their_text = to_json(theirs);
    if (our_text == their_text || our_text == to_json(base)) return json.value(theirs);
    if (their_text == to_json(base)) return json.value(ours);
    const bool lists_names = ours.key() == "categories" || ours.key() == "equip_slots";
    if (lists_names && only_grew(base, ours) && only_grew(base, theirs))
      return write_union(theirs, ours, json);
    if (!ours.is_map() || !theirs.is_map()) {
      conflict("{} is {} in {}, but {} in {}", where, brief(ours), names_.ours, brief(theirs),
               names_.theirs);
      return json.value(theirs);
    }
    json.open_map();
    for (const std::string_view key : keys_of(base, ours, theirs))
      write(fmt::format("{} {}", where, key), base[key], ours[key], theirs[key], json.key(key));
    json.close_map();
  }

  static std::string brief(Value value) {
    constexpr std::size_t kLongest = 60;
    return shortened(printable(to_json(value)), kLongest);
  }

  const Kinds& kinds_;
  SideNames names_;
  Problems& conflicts_;
};

void write_agreed(Value base, Value ours, Value theirs, JsonWriter& json) {
  if (to_json(ours) == to_json(theirs)) return json.value(ours);
  if (!base.is_map() || !ours.is_map() || !theirs.is_map()) return json.value(base);
  json.open_map();
  for (const std::string_view key : keys_of(base, ours, theirs))
    write_agreed(base[key], ours[key], theirs[key], json.key(key));
  json.close_map();
}

void set_record(Project& project, std::string_view key, const Record& record) {
  if (record) {
    project.put(record);
  } else {
    project.erase(key);
  }
}

}  // namespace

Merged merge(const Project& base, const Project& ours, const Project& theirs, SideNames names) {
  Merged merged{theirs};
  RecordMerger merger(theirs.kinds(), names, merged.conflicts);
  for (const Change& change : Project::diff(base, ours))
    set_record(merged.project, change.key(), merger.merge(change, theirs.record_at(change.key())));
  return merged;
}

Project advance_base(const Project& base, const Project& ours, const Project& theirs) {
  Project advanced = ours;
  for (const Change& disputed : Project::diff(ours, theirs)) {
    Record record = base.record_at(disputed.key());
    if (record && disputed.before && disputed.after)
      record = combine(ours.kinds(), record, disputed.before, disputed.after, write_agreed);
    set_record(advanced, disputed.key(), record);
  }
  return advanced;
}

}  // namespace satchel
