#include "model/kinds/record_kind.h"

#include "base/reflect/lazy.h"
#include "model/kinds/built_in_kinds.h"
#include "model/project/keys.h"

namespace satchel {

RecordKind::RecordKind(const Domain& domain, const FieldTable& fields, KindNames names)
    : domain_(domain),
      fields_(fields),
      names_(names),
      type_{{.shape = Shape::record, .fields = fields.all()}},
      patch_type_{{Shape::partial, &type_}},
      patch_list_type_(type_of<Sequence<Value>>()) {
  patch_list_type_.outline.element = &patch_type_;
}

RecordKind::RecordKind(const Domain& domain, const RuntimeFields& fields, KindNames names)
    : RecordKind(domain, static_cast<const FieldTable&>(fields), names) {
  create_ = [&fields] { return fields.create(); };
}

std::shared_ptr<void> RecordKind::unpack(const Record& record) const {
  std::shared_ptr<void> value = create();
  Unpacker in(record.body());
  fields_.unpack(in, value.get());
  return value;
}

Record RecordKind::pack(std::string_view key, const void* record) const {
  thread_local Packer packer;
  packer.clear();
  fields_.pack(record, packer);
  return {key, packer.bytes()};
}

std::string RecordKind::to_json(const Record& record) const {
  std::string text;
  JsonWriter json(text);
  fields_.write(unpack(record).get(), {json});
  return text;
}

const std::shared_ptr<const Kinds>& Kinds::built_in() {
  static const std::shared_ptr<const Kinds> built_in = [] {
    auto kinds = std::make_shared<Kinds>();
    for_each_built_in_kind([&]<class T>(const KindRow<T>& row) {
      kinds->add(std::make_shared<const RecordKind>(std::type_identity<T>(), row.names));
    });
    return kinds;
  }();
  return built_in;
}

const RecordKind* Kinds::find(const Domain& domain) const {
  const auto found =
      std::ranges::find(listed_, &domain, [](const auto& kind) { return &kind->domain(); });
  return found == listed_.end() ? nullptr : found->get();
}

const RecordKind& Kinds::of(std::string_view key) const {
  for (const auto& kind : listed_) {
    if (is_key_in(kind->domain(), key)) return *kind;
  }
  static const RecordKind inventory(std::type_identity<Inventory>(), {"Inventory settings"});
  static const RecordKind rules(std::type_identity<Rules>(), {"Rules"});
  if (key == key_for(kSettings, Inventory::kId)) return inventory;
  if (key == key_for(kSettings, Rules::kId)) return rules;
  throw std::logic_error("a record of no known kind");
}

}  // namespace satchel
