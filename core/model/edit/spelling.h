#pragma once

#include "base/reflect/lazy.h"
#include "model/project/project.h"

// Ids, categories and slots are the same name in any Unicode form. Records are found by their
// bytes, so each name is given the project's own spelling on its way in, and nothing further in has
// to know about forms.
//
// A new name is stored in NFC. Version 0.1 stored names as it was given them, and those keep their
// spelling, so that hashes and saves stay good. If it stored both forms, each still finds its own
// record.
namespace satchel {

// The spelling that the project has for this name, or else the one that it would be stored under.
// A name in an open domain, such as a currency, is kept as it is.
std::string spelling_in(const Project& project, const Domain& domain, std::string_view name);

// A value of this type, with the ids and references in it spelt as the project spells them. Other
// text is left alone, and so is an exported project. The result points into `value`, and into
// `holder` if anything had to change.
Value respelt(const Project& project, Value value, const Type& type, Document& holder);

// The same for each of a batch of patches. The result points into its arguments.
Sequence<Value> respelt(const Project& project, const Sequence<Value>& patches, const Type& type);

}  // namespace satchel
