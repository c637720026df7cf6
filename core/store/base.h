#pragma once

#include "model/project/provenance.h"
#include "store/storage.h"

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

// How a base is packed, for the description of the stored layout.
const Type& stored_base_type();

// Takes the base along as the history undoes or redoes steps.
class BaseFollower {
 public:
  explicit BaseFollower(History& history) : history_(history) {}

  // For when the history has just undone or redone an edit. `before` is where it was until then.
  void follow(std::int64_t edit, bool undone, const Head& before);

 private:
  History& history_;
  std::optional<Base> base_;  // Where it has been taken so far, which is not yet stored.
  Project content_;
};

// For the history itself, when it is about to forget the steps up to a revision.
void keep_base_through_trim(History& history, std::int64_t last_forgotten);

}  // namespace satchel::store
