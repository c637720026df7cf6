#pragma once

#include "formats/export/exporter.h"

namespace satchel::formats {

// The kinds of value that one property has, over all items. Lists count as maps.
struct PropertyUse {
  std::set<Value::Kind> kinds;
};

// A project's items in id order, with only the fields and properties that are wanted.
class ItemRows {
 public:
  // Throws `usage` for a name that no item has, because a slip could ship what was to be left out.
  ItemRows(const Project& project, const ExportOptions& options);

  const Project& project() const { return project_; }
  // The wanted fields that are common, or that some item has set; `properties` is not among them.
  std::vector<const Field*> fields() const;
  const Map<PropertyUse>& properties() const { return properties_; }
  bool wants(std::string_view dotted) const;

  // Each item as JSON, with every wanted field.
  void for_each_text(const std::function<void(std::string_view)>& receive) const;
  // Each item with its fields() and properties. It lives only for the call.
  void for_each(const std::function<void(Value)>& receive) const;

 private:
  void survey();
  void choose(const std::vector<std::string>& names, std::string_view option,
              FieldTable::Mask& fields, std::set<std::string>& properties) const;
  void write_each(FieldTable::Mask mask,
                  const std::function<void(std::string_view)>& receive) const;

  const Project& project_;
  FieldTable::Mask wanted_ = FieldTable::kAll;
  FieldTable::Mask in_use_ = 0;
  Map<PropertyUse> properties_;
  std::set<std::string, std::less<>> dropped_properties_;
};

}  // namespace satchel::formats
