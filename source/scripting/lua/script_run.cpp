#include "scripting/script_run.h"

#include <fmt/format.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "base/failure.h"
#include "base/os/paths.h"
#include "base/text.h"
#include "base/threads.h"
#include "formats/text_encoding.h"
#include "scripting/lua/interpreter.h"

namespace petri {
namespace {

constexpr std::string_view traceback_heading = "stack traceback:";

ScriptEnding failed_with(std::string_view error) {
  constexpr std::size_t most_bytes = 2000;
  error = trimmed(error.substr(0, std::min(error.find(traceback_heading), most_bytes)));
  return {ScriptEnding::Kind::Failed, one_line(error, ' ')};
}

// Scripts hand g.continue an error that they have caught, or a word for the player.
bool is_caught_error(const std::string& text) {
  return lower_case(text).find(".lua:") != std::string::npos ||
         text.find(traceback_heading) != std::string::npos;
}

// Does what the script has left to do. An error in that comes after any of its own.
ScriptEnding wind_up(LuaScript& script, std::optional<Failure> failure) {
  const auto attempt = [&](const std::function<void()>& work) {
    std::optional<Failure> late = failure_of(work);
    if (!late || (failure && !failure->is_cancelled())) return;
    late->message = fmt::format("{}, at its end: {}",
                                as_path(script.request.path).filename().string(), late->message);
    failure = late;
  };
  script.supervisor.allow_tidying();
  for (const Layer& layer : script.layers.all) attempt([&] { layer.board->catch_up(); });
  script.supervisor.finish();
  const std::string& closing = script.closing_text;
  attempt([&] {
    script.finish_printing();
    if (!closing.empty() && !is_caught_error(closing)) script.say(closing);
  });
  if (failure && !failure->is_cancelled()) return failed_with(failure->message);
  if (is_caught_error(closing)) return failed_with(closing);
  return {script.supervisor.is_stopped() || script.is_cancelled ? ScriptEnding::Kind::Stopped
                                                                : ScriptEnding::Kind::Finished};
}

}  // namespace

struct ScriptRun::Parts {
  Parts(ScriptRequest request, std::shared_ptr<ScriptHost> its_host)
      : host(std::move(its_host)), script(std::in_place, std::move(request), *host, supervisor) {}

  void run() {
    const std::optional<Failure> failure =
        failure_of([&] { run_lua(*script, script->request.path, script->request.text); });
    if (is_given_up()) return;
    host->finish(script->layers, wind_up(*script, failure));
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
  if (!is_stuck()) {
    parts_->thread.join();
    return;
  }
  parts_->script->files.remove_temporary_folder();
  parts_->thread.detach();
}

void ScriptRun::stop() {
  parts_->supervisor.stop();
}

bool ScriptRun::has_ended(double patience_seconds) const {
  std::unique_lock lock(parts_->mutex);
  return parts_->ended.wait_for(lock, std::chrono::duration<double>(patience_seconds),
                                [this] { return parts_->has_ended; });
}

bool ScriptRun::is_stuck() const {
  return parts_->is_given_up();
}

}  // namespace petri
