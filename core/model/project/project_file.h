#pragma once

#include "model/edit/draft.h"

namespace satchel {

// A whole project as JSON: what `satchel export` writes and a team commits.
struct ProjectFile {
  static constexpr std::int64_t kFormat = 1;
  static constexpr std::string_view kFormatKey = "satchel";

  Value document;  // With none, it is an empty project.

  // Whether a document is a project, and not a table.
  static bool is_one(Value document) { return document[kFormatKey].is_number(); }

  // Makes the draft hold this project and nothing else.
  void replace(Draft& draft, const Path& path) const;
};

// It has a section for each kind of record, so its fields are put together at run time.
template <>
struct Codec<ProjectFile> : TransientCodec<ProjectFile> {
  static Outline outline();
  static void read(Value in, ProjectFile& out, const Reading& reading) {
    Codec<Value>::read(in, out.document, reading);
  }
  static void write(const ProjectFile& file, const Writing& writing) {
    writing.json.value(file.document);
  }
  static bool equal(const ProjectFile& left, const ProjectFile& right) {
    return Codec<Value>::equal(left.document, right.document);
  }
};

// Whether a file is meant to be an exported project, even if it does not parse.
bool looks_like_a_project(std::string_view text);

// Throws every problem in the document at once.
Project read_project(Value document, std::shared_ptr<const Kinds> kinds = Kinds::built_in());

// Sorted, one record a line, without defaults, and with a list of the records that were imported.
std::string write_project(const Project& project);

}  // namespace satchel
