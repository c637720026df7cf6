#include "importer/checkout/checkout.h"

namespace satchel::importer {

// Only satchel.db belongs with the files of the usual names beside it. A database with another name
// is as likely a scratch copy, so it follows only what it has imported.
Checkout::Checkout(protocol::Client& client, const fs::path& database)
    : client_(client),
      folder_(resolve(database).parent_path()),
      has_usual_name_(database.filename() == protocol::kUsualDatabase) {
  const Document reply = client.ask({{"files.list"}});
  known_ = decode<protocol::KnownFiles>(reply.root()["result"]);
  revision_ = decode<std::int64_t>(reply.root()["revision"]);
  if (protocol::is_manifest(known_.base.file) && fs::is_regular_file(folder_ / known_.base.file)) {
    manifest_ = path_of(known_.base.file);
  } else if (has_usual_name_ && fs::is_regular_file(folder_ / protocol::kUsualManifest)) {
    manifest_ = path_of(protocol::kUsualManifest);
  }
}

fs::path Checkout::path_of(std::string_view name) const {
  return (folder_ / name).lexically_normal().lexically_proximate(resolve("."));
}

const Mapping& Checkout::mapping() const {
  if (!mapping_) mapping_.emplace(manifest_.value(), disk());
  return *mapping_;
}

bool Checkout::manifest_names(const fs::path& file) const {
  return would_follow(file) || std::ranges::count(mapping().files(), resolve(file), resolve) != 0;
}

std::optional<fs::path> Checkout::project_file() const {
  if (manifest_) return mapping().project();
  const std::string& followed = known_.base.file;
  const bool follows_one = !followed.empty() && !protocol::is_manifest(followed);
  if (follows_one && fs::exists(folder_ / followed)) return path_of(followed);
  const fs::path usual = path_of(protocol::kUsualExport);
  // Other tools have a project.json too.
  if (has_usual_name_ && fs::is_regular_file(usual) && looks_like_a_project(read_file(usual)))
    return usual;
  return follows_one ? std::optional(path_of(followed)) : std::nullopt;
}

bool Checkout::would_follow(const fs::path& file) const {
  const std::optional<fs::path> followed = project_file();
  if (followed && resolve(*followed) == resolve(file)) return true;
  if (manifest_ || (fs::exists(file) && !fs::is_regular_file(file))) return false;
  return !followed || !fs::exists(*followed) || name_of(file) == protocol::kUsualExport;
}

bool Checkout::is_source(std::string_view name) const {
  return std::ranges::any_of(known_.sources, [&](const auto& import) {
    return std::ranges::count(import.second, name) != 0;
  });
}

}  // namespace satchel::importer
