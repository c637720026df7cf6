#include "formats/records.h"

#include "base/json/json.h"

namespace satchel::formats {

FileRecords FileRecords::of_json(const Domain& domain, std::string list) {
  const auto document = std::make_shared<const Document>(parse_json(std::move(list)));
  std::vector<Value> values;
  for (const Value record : document->root()) values.push_back(record);
  return {&domain, Sequence<Value>::made_from(std::move(values),
                                              [document](Value record) { return record; })};
}

}  // namespace satchel::formats
