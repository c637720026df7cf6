#pragma once

#include <list>

#include "formats/file_format.h"
#include "formats/levels/placement.h"
#include "importer/reading/jobs.h"
#include "importer/reading/report.h"

namespace satchel::importer {

// What SourceReader needs to know about the project and about this import.
struct ReadContext {
  FileSource& files;
  formats::Vocabulary vocabulary;
  // Gets the project. It is called at most once, because it may have to ask the daemon.
  std::function<Project()> snapshot;
  fs::path folder;      // The project's folder. Sources are named relative to it.
  fs::path map_folder;  // The mapping's folder. Look-ups are relative to it.
  std::optional<fs::path> save_map;
};

struct ReadPart {
  std::string file;  // As the user gave it.
  protocol::ImportPart heading;
  formats::FileRecords records;
};

// Reads files of every kind into records, and gathers what is wrong with them.
class SourceReader {
 public:
  explicit SourceReader(ReadContext context) : context_(std::move(context)) {}

  void read(const Job& job);
  // Turns the levels that were read into objects. Call it after every file has been read, because a
  // level may name items from any table.
  void place_levels();

  const formats::Vocabulary& vocabulary() const { return context_.vocabulary; }

  std::vector<ReadPart> parts;
  std::optional<Document> project;  // It is set if a file was an exported project.
  Problems problems;
  ImportReport report;
  formats::MapFile pinned;

 private:
  // The file that records come from, and the heading of the part that they will go in.
  struct Origin {
    const Job* job;
    std::string file;
    protocol::ImportPart heading;
  };
  struct PendingLevels {
    Origin origin;
    formats::LevelFile file;
  };

  void read_content(const Origin& origin, std::string bytes);
  void read_tables(const Origin& origin, formats::SourceFile file);
  void add_table(Origin origin, std::unique_ptr<formats::Table> table,
                 const formats::TableRules& rules);
  void add_note(std::optional<std::string> note);
  formats::LookupTable open_lookup(const fs::path& file, const formats::Lookup& lookup) const;
  void add_part(const Origin& origin, formats::FileRecords records);
  void add_problems(const Origin& origin, Problems found);

  void add_enum_items(PendingLevels& pending, bool has_no_items);
  bool gave_items_before(const PendingLevels& pending, const formats::NameList& names);
  void drop_maps_of_worlds();
  void place_file(PendingLevels& pending, const formats::ItemNames& items,
                  const Map<std::string>& scenes, std::set<std::string>& destinations);
  void refuse_namesakes();
  void check_level(const PendingLevels& pending);
  std::string name_in_saved_map(const Job& job) const;
  formats::ItemNames item_names();
  const Project& snapshot();

  const ReadContext context_;
  std::optional<Project> snapshot_;
  std::list<formats::RecordTable> tables_;  // The parts point into these.
  formats::UsedParts used_;                 // Of the file that is being read.
  std::vector<PendingLevels> levels_;
};

}  // namespace satchel::importer
