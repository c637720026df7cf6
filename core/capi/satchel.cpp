#include "capi/satchel.h"

#include <fmt/format.h>

#include <cstring>

#include "base/json/json.h"
#include "base/os/plain_locale.h"
#include "base/text/text.h"
#include "base/version.h"
#include "capi/embedded_project.h"

struct satchel_project : satchel::EmbeddedProject {
  using EmbeddedProject::EmbeddedProject;
};

namespace satchel {
namespace {

thread_local satchel_error last_error{"", ""};

// Names of codes and of event types are literals, so their views end in NUL.
void note_failure(ErrorCode code, const char* message) noexcept {
  last_error = {name_of(code).data(), message};
}

void note_failure(const Error& error) noexcept {
  thread_local std::string message;
  try {
    message = repair_utf8(error.message);
    note_failure(error.code, message.c_str());
  } catch (const std::bad_alloc&) {
    note_failure(error.code, "there is not enough memory to say more");
  }
}

// Every exported function that can fail does its work in here, so that no exception reaches C.
template <class Result, class Work>
Result guarded(Result on_failure, const Work& work) noexcept {
  const PlainLocale locale;
  try {
    return work();
  } catch (const Error& error) {
    note_failure(error);
  } catch (const std::bad_alloc&) {
    note_failure(ErrorCode::too_large, "there is not enough memory for this call");
  } catch (...) {
    note_failure(ErrorCode::internal, "Satchel failed on this call; please report it");
  }
  return on_failure;
}

template <class T>
T* given(T* pointer, std::string_view parameter) {
  if (pointer == nullptr)
    throw Error(ErrorCode::usage, fmt::format("{} must not be NULL", parameter));
  return pointer;
}

std::string_view name_or(const char* name, std::string_view usual) {
  return name != nullptr ? name : usual;
}

std::string copy_of(std::string_view json) {
  if (json.size() > kMaxInputBytes) {
    throw Error(ErrorCode::too_large,
                fmt::format("the JSON is larger than {} MiB", kMaxInputBytes >> 20U));
  }
  std::string copy;
  copy.reserve(json.size() + kJsonPadding);
  copy.append(json);
  return copy;
}

protocol::Reply reply_to(satchel_project* project, const char* request) {
  try {
    return given(project, "project")->request(copy_of(given(request, "request")));
  } catch (const Error& error) {
    return protocol::Reply::of(error);
  }
}

template <class Find>
satchel_project* open_project(unsigned flags, const Find& find_source) noexcept {
  return guarded<satchel_project*>(nullptr, [&] {
    if ((flags & ~unsigned{SATCHEL_CREATE | SATCHEL_RECORD_FRAMES}) != 0)
      throw Error(ErrorCode::usage, fmt::format("this Satchel does not know flags {}", flags));
    const bool records_frames = (flags & SATCHEL_RECORD_FRAMES) != 0;
    return std::make_unique<satchel_project>(find_source(), records_frames).release();
  });
}

// Holds the event that a thread polled last, so that its text outlives the session it came from.
class PolledEvent {
 public:
  PolledEvent() {
    taken.text.reserve(kUsualText);
    names_.reserve(kUsualText);
  }

  satchel_event for_c() {
    const Vec3 position = taken.position.value_or(Vec3());
    satchel_event event{.tick = taken.tick,
                        .type = name_of(taken.type).data(),
                        .text = taken.text.c_str(),
                        .object = taken.object.value_or(0),
                        .count = taken.count.value_or(0),
                        .change = taken.change.value_or(0),
                        .total = taken.total.value_or(0),
                        .amount = taken.amount.value_or(0),
                        .index = taken.index.value_or(0),
                        .points = taken.points.value_or(0),
                        .position = {position.x, position.y, position.z}};
    const std::array<std::pair<const char**, std::string_view>, 6> names{
        {{&event.actor, taken.actor.value_or("")},
         {&event.item, taken.item.value_or("")},
         {&event.name, taken.name},
         {&event.slot, taken.slot},
         {&event.effect, taken.effect},
         {&event.sound, taken.sound}}};
    names_.clear();
    for (const auto& [field, name] : names) names_.append(name).push_back('\0');
    const char* next = names_.data();
    for (const auto& [field, name] : names) *field = std::exchange(next, next + name.size() + 1);
    return event;
  }

  sim::Event taken;

 private:
  static constexpr std::size_t kUsualText = 1024;

  std::string names_;
};

}  // namespace
}  // namespace satchel

using namespace satchel;

const char* satchel_version() { return satchel::version().data(); }

const satchel_error* satchel_last_error() { return &last_error; }

satchel_project* satchel_open(const char* path, unsigned flags) {
  return open_project(flags, [&] {
    if (*given(path, "path") == '\0') throw Error(ErrorCode::usage, "path must not be empty");
    return ProjectSource::file(path, (flags & SATCHEL_CREATE) != 0);
  });
}

satchel_project* satchel_open_json(const char* json, size_t size, unsigned flags) {
  return open_project(flags, [&] {
    return ProjectSource::exported(copy_of({given(json, "json"), size}));
  });
}

void satchel_close(satchel_project* project) { delete project; }

char* satchel_request(satchel_project* project, const char* request) {
  return guarded<char*>(nullptr, [&] {
    const protocol::Reply reply = reply_to(project, request);
    char* copy = new char[reply.json.size() + 1];
    std::memcpy(copy, reply.json.c_str(), reply.json.size() + 1);
    return copy;
  });
}

void satchel_free(char* reply) { delete[] reply; }

int satchel_set_position(satchel_project* project, const char* session, const char* actor, double x,
                         double y, double z) {
  return guarded(-1, [&] {
    given(project, "project")
        ->set_position(name_or(session, protocol::kDefaultSession),
                       name_or(actor, sim::kPlayerName), {x, y, z});
    return 0;
  });
}

int satchel_step(satchel_project* project, const char* session, int64_t ticks) {
  return guarded(-1, [&] {
    given(project, "project")->step(name_or(session, protocol::kDefaultSession), ticks);
    return 0;
  });
}

int satchel_poll_event(satchel_project* project, const char* session, satchel_event* event) {
  return guarded(-1, [&] {
    thread_local PolledEvent polled;
    satchel_event& out = *given(event, "event");
    const auto game =
        given(project, "project")->session(name_or(session, protocol::kDefaultSession));
    const protocol::Feed::Taken taken = game->feed.take(polled.taken);
    if (taken == protocol::Feed::Taken::nothing) return 0;
    if (taken == protocol::Feed::Taken::gap) polled.taken = {};
    out = polled.for_c();
    if (taken == protocol::Feed::Taken::gap) out.type = "eventsLost";
    return 1;
  });
}
