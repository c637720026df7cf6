#pragma once

#include "store/history.h"

// These are in a header because the CLI prints them.
namespace satchel::protocol {

struct StepsParams {
  std::optional<std::int64_t> steps;

  static void describe(Fields<StepsParams>& fields);
};

struct TrimParams {
  std::int64_t keep = 0;

  static void describe(Fields<TrimParams>& fields);
};

struct Travelled {
  std::vector<store::HistoryStep> steps;

  static void describe(Fields<Travelled>& fields);
};

struct HistoryList {
  std::vector<store::HistoryStep> undo;
  std::vector<store::HistoryStep> redo;

  static void describe(Fields<HistoryList>& fields);
};

}  // namespace satchel::protocol
