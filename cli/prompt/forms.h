#pragma once

#include "protocol/dispatch/command.h"

// The short way to type a play command: `move 3 0`, `use herb`, `drop herb count=2`.
namespace satchel::cli {

// A play command and its params.
struct Order {
  const protocol::Command* command = nullptr;
  Map<FreeValue> params;
};

struct Form {
  std::string_view name;
  const protocol::Command* command = nullptr;
  std::string_view summary;
  std::vector<const Field*> places;  // The params that may be given without their names, in order.

  // Every play command that makes sense at a prompt has a form, and a few have several.
  static const std::vector<Form>& all();
  // Finds a form by name, with or without "play.". Returns null if there is none.
  static const Form* find(std::string_view name);

  // "drop ITEM [COUNT]"
  std::string usage() const;
  // Builds the command from the words after its name. Throws `usage` if they do not fit the form.
  // The command itself checks the values.
  Order read(std::span<const std::string> words) const;
  // The param that a word after these would be for, if any.
  const Field* next_place(std::span<const std::string> words) const;
};

}  // namespace satchel::cli
