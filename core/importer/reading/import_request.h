#pragma once

#include "importer/reading/source_reader.h"

// Turns what a SourceReader has read into the params of import.apply, and that command's answer
// back into files and cells.
namespace satchel::importer {

// Called now and then, from any thread, with the rows read so far, and the total.
using ProgressListener = std::function<void(std::size_t, std::size_t)>;

// They point into the reader. Throws `too_large` past the limit of one import.
std::vector<protocol::ImportPart> parts_of(const SourceReader& reader,
                                           const ProgressListener& on_progress);

// The reader's own problems and those of a refusal, each placed in its file, in order.
// `about_categories` is added to the problem of a category or slot that the project lacks.
Error placed_refusal(const SourceReader& reader, const Error& refusal,
                     std::string_view about_categories);

// How each file was read, beside what the command did.
ImportReport report_of(const SourceReader& reader, protocol::ImportResult result);

}  // namespace satchel::importer
