#pragma once

#include "model/project/provenance.h"

// A database is a working copy of the team's files. Its base is the content that it last took from
// them, so whatever differs from the base is an edit that only the database has.
namespace satchel::store {

class History;

struct Base {
  std::string file;  // The manifest or the project file. Empty if there has been none.
  Inputs inputs;
  std::string hash;

  static void describe(Fields<Base>& fields);
};

Base base_of(const History& history);
Project base_content(const History& history);

// If the history has just recorded a step, undoing that step moves the base back.
void move_base(History& history, Base base, const Project& content);

// For the history itself, when it has just undone or redone an edit.
void follow_with_base(History& history, std::int64_t edit, bool undone);
// For the history itself, when it is about to forget the steps up to a revision.
void keep_base_through_trim(History& history, std::int64_t last_forgotten);

}  // namespace satchel::store
