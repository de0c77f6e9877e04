#include "scripting/script_run.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "base/failure.h"
#include "base/text.h"
#include "base/threads.h"
#include "formats/text_encoding.h"
#include "scripting/lua/interpreter.h"

namespace petri {
namespace {

// Scripts hand g.continue the error that they have caught, or a word for the player.
bool names_a_line(std::string_view text) {
  for (std::size_t colon = text.find(':'); colon != std::string_view::npos;
       colon = text.find(':', colon + 1)) {
    const std::size_t end = text.find_first_not_of("0123456789", colon + 1);
    if (end > colon + 1 && end != std::string_view::npos && text.substr(end, 2) == ": ")
      return true;
  }
  return false;
}

ScriptEnding failed_with(std::string_view error) {
  constexpr std::size_t most_bytes = 2000;
  error = trimmed(error.substr(0, std::min(error.find("stack traceback:"), most_bytes)));
  return {ScriptEnding::Kind::Failed, one_line(error, ' ')};
}

ScriptEnding ending_of(LuaScript& script, const std::optional<Failure>& failure) {
  if (failure && !failure->is_cancelled()) return failed_with(failure->message);
  if (names_a_line(script.closing_text)) return failed_with(script.closing_text);
  if (!script.closing_text.empty()) script.say(script.closing_text);
  return {script.supervisor.is_stopped() || script.is_cancelled ? ScriptEnding::Kind::Stopped
                                                                : ScriptEnding::Kind::Finished};
}

}  // namespace

struct ScriptRun::Parts {
  Parts(ScriptRequest request, std::shared_ptr<ScriptHost> its_host)
      : host(std::move(its_host)), script(std::in_place, std::move(request), *host, supervisor) {}

  void run() {
    std::optional<Failure> failure =
        failure_of([&] { run_lua(*script, script->request.path, script->request.text); });
    if (!is_given_up()) {
      supervisor.allow_tidying();
      for (const Layer& layer : script->layers.all) {
        const std::optional<Failure> late = failure_of([&] { layer.board->catch_up(); });
        if (late && (!failure || failure->is_cancelled())) failure = late;
      }
      supervisor.finish();
      host->finish(script->layers, ending_of(*script, failure));
    }
    script.reset();
    const std::lock_guard lock(mutex);
    has_ended = true;
    ended.notify_all();
  }

  // Once it has said so, it always does.
  bool is_given_up() {
    const std::lock_guard lock(mutex);
    return was_stuck = was_stuck || supervisor.is_stuck();
  }

  std::shared_ptr<ScriptHost> host;
  Supervisor supervisor;
  std::optional<LuaScript> script;
  std::thread thread;
  std::mutex mutex;
  std::condition_variable ended;
  bool has_ended = false;
  bool was_stuck = false;
};

bool can_run_scripts() {
  return true;
}

ScriptRun::ScriptRun(ScriptRequest request, std::shared_ptr<ScriptHost> host)
    : parts_(std::make_shared<Parts>(std::move(request), std::move(host))) {
  parts_->thread = try_thread([parts = parts_] { parts->run(); });
  if (!parts_->thread.joinable()) throw Error("the system has no thread to run a script on");
}

ScriptRun::~ScriptRun() {
  constexpr double seconds_between_looks = 0.02;
  stop();
  while (!is_stuck() && !has_ended(seconds_between_looks)) {
  }
  is_stuck() ? parts_->thread.detach() : parts_->thread.join();
}

void ScriptRun::stop() {
  parts_->supervisor.stop();
}

bool ScriptRun::has_ended(double patience_seconds) const {
  std::unique_lock lock(parts_->mutex);
  return parts_->ended.wait_for(lock, std::chrono::duration<double>(patience_seconds),
                                [this] { return parts_->has_ended && !parts_->was_stuck; });
}

bool ScriptRun::is_stuck() const {
  return parts_->is_given_up();
}

}  // namespace petri
