#include "protocol/dispatch/workspace.h"

#include <fmt/format.h>

#include <utility>

#include "base/json/json.h"
#include "protocol/dispatch/respelling.h"
#include "protocol/sessions/session.h"

namespace satchel::protocol {
namespace {

void check_revision(const Request& request, const store::Head& head) {
  if (!request.if_revision || *request.if_revision == head.position.revision) return;
  throw Error(ErrorCode::conflict,
              fmt::format("the project is at revision {}, not {}; read it again before you edit",
                          head.position.revision, *request.if_revision));
}

template <class Work>
Reply reply_or_refusal(const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    return Reply::of(error);
  } catch (const std::bad_alloc&) {
    return Reply::of({ErrorCode::too_large, "there is not enough memory for this request"});
  } catch (const std::exception&) {
    return Reply::of({ErrorCode::internal, "Satchel failed on this request; please report it"});
  }
}

}  // namespace

Workspace::Workspace(std::unique_ptr<store::Storage> storage, std::string read_only_reason)
    : read_only_reason_(std::move(read_only_reason)),
      sessions_(std::make_unique<Sessions>()),
      storage_(std::move(storage)) {}

Workspace::~Workspace() = default;

Reply Workspace::execute(const Request& request) {
  return reply_or_refusal([&] {
    Envelope envelope{.ok = true, .result = FreeValue{""}, .dry_run = request.dry_run};
    JsonWriter result(envelope.result->json);
    dispatch(request, envelope, result);
    return Reply{std::nullopt, encode(envelope)};
  });
}

Reply Workspace::execute(std::string request_json) {
  return reply_or_refusal([&] {
    const Document document = parse_json(std::move(request_json));
    return execute(decode<Request>(document.root()));
  });
}

void Workspace::dispatch(const Request& request, Envelope& envelope, JsonWriter& result) {
  const Command& command = find_command(request.command);
  Document holder;
  if (command.runs_on<Draft>() || command.runs_on<store::History>()) {
    return write(request.dry_run, [&](store::History& history) {
      check_revision(request, history.head());
      const std::int64_t before = history.head().position.revision;
      if (command.runs_on<store::History>()) {
        command.run(history, request.params, result);
      } else {
        Draft draft(history.head().project, [&] { return history.id_policy(); });
        command.run(draft, respelt(draft.project(), command, request.params, holder), result);
        history.record(draft, command.name);
      }
      envelope.summary = history.summary();
      envelope.revision = request.dry_run ? before : history.head().position.revision;
    });
  }

  const std::shared_ptr<const store::Head> now = head();
  check_revision(request, *now);
  envelope.revision = now->position.revision;
  const Params params = respelt(now->project, command, request.params, holder);
  if (command.runs_on<const Project>()) return command.run(now->project, params, result);
  SessionContext context(*this, *sessions_, *now, request.dry_run);
  if (command.runs_on<SessionContext>()) return command.run(context, params, result);
  context.play(command, params, result);
}

std::shared_ptr<const store::Head> Workspace::head() {
  // If a writer holds the lock, it has just checked whether the file was replaced, so this need
  // not.
  std::unique_lock storage(storage_mutex_, std::try_to_lock);
  if (!storage) {
    if (auto head = published()) return head;
    storage.lock();
  }
  return refresh();
}

void Workspace::keep_warm() {
  const std::scoped_lock storage(storage_mutex_);
  warm_ = true;
  refresh()->project.index_references();
}

void Workspace::end_sessions() { sessions_->close(); }

void Workspace::tend() {
  const std::unique_lock storage(storage_mutex_, std::try_to_lock);
  if (!storage || std::exchange(written_lately_, false)) return;
  try {
    refresh();
    storage_->rest();
  } catch (const Error&) {
    publish(nullptr);  // The next command tries again, and can report the failure to its client.
  }
}

void Workspace::write(bool dry_run, const std::function<void(store::History&)>& work) {
  QueuedWrite job{dry_run, work};
  std::unique_lock queue(queue_mutex_);
  queue_.push_back(&job);
  turn_.wait(queue, [&] { return job.done || !writing_; });
  if (!job.done) {
    writing_ = true;
    const std::vector<QueuedWrite*> jobs = std::exchange(queue_, {});
    queue.unlock();
    commit(jobs);
    queue.lock();
    for (QueuedWrite* finished : jobs) finished->done = true;
    writing_ = false;
    turn_.notify_all();
  }
  if (job.failure) std::rethrow_exception(job.failure);
}

void Workspace::commit(const std::vector<QueuedWrite*>& jobs) {
  const std::scoped_lock storage(storage_mutex_);
  try {
    auto head = std::make_shared<store::Head>(*refresh());
    for (QueuedWrite* job : jobs) run_job(*job, *head);
    storage_->commit(*head);
    publish(std::move(head));
  } catch (...) {
    // Whatever reached the disk is the truth, so read it again.
    storage_->rollback();
    publish(nullptr);
    for (QueuedWrite* job : jobs) job->failure = std::current_exception();
  }
}

// A refusal fails only its own job. A failure of storage is left to fail them all.
void Workspace::run_job(QueuedWrite& job, store::Head& head) {
  store::History history(*storage_, head);
  try {
    job.work(history);
    if (job.dry_run || !history.has_writes()) return;
    if (!read_only_reason_.empty()) throw Error(ErrorCode::conflict, read_only_reason_);
  } catch (...) {
    job.failure = std::current_exception();
    return;
  }
  history.store();
  head = history.head();
  written_lately_ = true;
}

std::shared_ptr<const store::Head> Workspace::refresh() {
  if (auto head = published(); head && !storage_->was_replaced()) return head;
  publish(nullptr);
  auto head = std::make_shared<const store::Head>(storage_->load());
  if (warm_) head->project.index_references();
  publish(head);
  return head;
}

void Workspace::publish(std::shared_ptr<const store::Head> head) {
  const std::scoped_lock lock(head_mutex_);
  head_.swap(head);  // The old one may be large, and is freed after the lock.
}

std::shared_ptr<const store::Head> Workspace::published() {
  const std::scoped_lock lock(head_mutex_);
  return head_;
}

}  // namespace satchel::protocol
